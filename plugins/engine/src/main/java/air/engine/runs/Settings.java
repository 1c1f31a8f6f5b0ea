package air.engine.runs;

import org.jspecify.annotations.Nullable;

/** The section {@code engine} of the configuration. */
record Settings(@Nullable String model, int modelRetries, long retryDelayMs, long approvalWindowMs) {}
