package air.spi;

/** One run of a hook. */
public interface HookRequest extends Request {

    /** Tells the user something, beside the result of the work that they asked for. */
    void warn(String message);
}
