package air.cpp.diagnostics;

/** Reads a tool's output line by line, keeping no more of it than the message in hand. */
public interface LogParser {
    /** Takes the next line, and says whether it belongs to one of this parser's messages. */
    boolean accept(String line);

    /** Ends the message in hand, because the output of its program has ended. */
    void finish();
}
