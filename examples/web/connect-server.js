// The tables, in `server.mjs`.

/** @param {"play" | "open" | "read"} route @param {object} body
 * @param {number} [mines] With a file that is a position. @returns {Promise<any>} */
export async function send(route, body, mines) {
  const [type, content] =
    body instanceof Uint8Array
      ? ["application/octet-stream", body.slice()]
      : ["application/json", JSON.stringify(body)];
  const address = mines === undefined ? route : `${route}?mines=${mines}`;
  const response = await fetch(address, { method: "POST", headers: { "content-type": type }, body: content }).catch(
    () => {
      throw new Error("the server does not answer. Is it running?");
    },
  );
  if (!response.ok) throw new Error(await response.text(), { cause: response.headers.get("minewire-cause") });
  return response.json();
}
