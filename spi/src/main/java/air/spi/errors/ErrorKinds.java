package air.spi.errors;

/** The kinds of {@link AirError} that the host gives a meaning. The set is open. */
public final class ErrorKinds {

    /** A tool could not do what it was asked. */
    public static final String TOOL = "tool_error";

    /** Data broke a schema or a rule of the log. */
    public static final String VALIDATION = "validation_error";

    /** The action is not permitted. A command exits with 4. */
    public static final String PERMISSION = "permission_error";

    /** The work waits for an approval. A command exits with 3. */
    public static final String SUSPENDED = "suspended";

    /** A call was approved, but a file or a rule has changed since it was shown. Nothing ran. */
    public static final String STALE_APPROVAL = "stale_approval";

    /** A plugin is broken or unavailable. */
    public static final String PLUGIN = "plugin_error";

    /** The machine lacks something: a program, disk space, a writable folder. */
    public static final String ENVIRONMENT = "environment_error";

    /** A database is damaged, or is of a format that this release cannot read. */
    public static final String STORAGE = "storage_error";

    /** The caller named something that does not exist, or gave bad options. A command exits with 2. */
    public static final String USAGE = "usage_error";

    /** A configuration file is wrong. A command exits with 2. */
    public static final String CONFIGURATION = "configuration_error";

    /** A deadline passed. */
    public static final String TIMEOUT = "timeout";

    /** The caller cancelled. A command exits with 130. */
    public static final String CANCELLED = "cancelled";

    /** The process that did the work died. */
    public static final String INTERRUPTED = "interrupted";

    private ErrorKinds() {}
}
