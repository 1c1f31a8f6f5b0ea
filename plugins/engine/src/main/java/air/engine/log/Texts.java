package air.engine.log;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Cuts texts to a size in UTF-8, between characters. */
public final class Texts {

    private Texts() {}

    public static int bytesOf(String text) {
        return text.getBytes(UTF_8).length;
    }

    public static String start(String text, int mostBytes) {
        byte[] bytes = text.getBytes(UTF_8);
        int end = Math.min(mostBytes, bytes.length);
        while (end < bytes.length && continues(bytes[end])) {
            end--;
        }
        return new String(bytes, 0, end, UTF_8);
    }

    public static String end(String text, int mostBytes) {
        byte[] bytes = text.getBytes(UTF_8);
        int start = Math.max(0, bytes.length - mostBytes);
        while (start < bytes.length && continues(bytes[start])) {
            start++;
        }
        return new String(bytes, start, bytes.length - start, UTF_8);
    }

    private static boolean continues(byte next) {
        return (next & 0xC0) == 0x80;
    }
}
