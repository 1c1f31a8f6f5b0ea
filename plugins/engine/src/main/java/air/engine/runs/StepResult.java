package air.engine.runs;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * What an attempt that succeeded gives.
 *
 * @param type the contract's {@code output_type}
 * @param word what the branches are held against
 */
record StepResult(JsonNode output, String type, String word) {}
