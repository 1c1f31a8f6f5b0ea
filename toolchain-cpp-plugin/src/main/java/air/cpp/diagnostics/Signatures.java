package air.cpp.diagnostics;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.UUID;
import java.util.regex.Pattern;

/** Names a fault by what it is, leaving out all that depends on where and when it was seen. */
final class Signatures {
    private static final Pattern INCIDENTAL = Pattern.compile(String.join(
            "|",
            "0x\\p{XDigit}+", // an address
            "(?<=\\w):\\d+(?::\\d+)?", // a position, as in Clang's names for lambdas
            "/cc\\w{6}(?=\\.(?:o|s|ltrans))", // a temporary file of GCC
            "\\bcmTC_\\w+|\\bTryCompile-\\w+")); // a trial build of CMake

    private Signatures() {}

    static String of(SourceTree tree, String... parts) {
        String portable = String.join("\n", parts)
                .replace(tree.buildFolder().toString(), "")
                .replace(tree.root().toString(), "");
        byte[] essence = INCIDENTAL.matcher(portable).replaceAll("").getBytes(UTF_8);
        return UUID.nameUUIDFromBytes(essence).toString().replace("-", "").substring(0, 16);
    }
}
