// The tables, in `server.mjs`.

/** @param {"play" | "open" | "read"} route @param {object} body @returns {Promise<any>} */
export async function send(route, body) {
  const [type, content] =
    body instanceof Uint8Array
      ? ["application/octet-stream", body.slice()]
      : ["application/json", JSON.stringify(body)];
  const response = await fetch(route, { method: "POST", headers: { "content-type": type }, body: content }).catch(
    () => {
      throw new Error("the server does not answer. Is it running?");
    },
  );
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}
