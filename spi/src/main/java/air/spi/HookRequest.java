package air.spi;

/** One run of a hook. */
public interface HookRequest extends Request {}
