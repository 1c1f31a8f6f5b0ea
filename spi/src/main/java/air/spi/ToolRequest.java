package air.spi;

import air.spi.tools.Effects;

/**
 * One permitted call of a tool.
 *
 * @param <I> the input
 */
public interface ToolRequest<I> extends Request {

    /** The validated input, with the defaults of the schema's top-level properties filled in. */
    I input();

    /** What permission was decided on. Files may have changed since, so check a change that is planned afresh against it. */
    Effects permitted();

    /** The id of this call's row in {@code tool_runs}. */
    String toolRunId();

    /** Shows one line of progress to whoever is watching. It is not stored. */
    void progress(String message);
}
