// Plays one game through JNA, which also works in Kotlin and on Android. docs/embedding.md says how to run it.
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.util.Map;

public class Play {
    public interface Minewire extends Library {
        Minewire LIBRARY = Native.load("minewire", Minewire.class, Map.of(OPTION_STRING_ENCODING, "UTF-8"));

        Pointer minewire_new();

        // JNA copies the reply into the String, so it stays valid.
        String minewire_reply(Pointer engine, String line);

        void minewire_free(Pointer engine);
    }

    public static void main(String[] arguments) {
        Minewire library = Minewire.LIBRARY;
        Pointer engine = library.minewire_new();
        try {
            for (String line : new String[] {"new beginner 42 noguess=on start=4,4", "explain", "auto"}) {
                System.out.println(library.minewire_reply(engine, line));
            }
        } finally {
            library.minewire_free(engine);
        }
    }
}
