package air.agent.gate;

import java.util.List;

/** The section {@code agent} of the configuration. */
public record GateSettings(List<String> verify, int maxRounds, boolean fallbackAllowed) {}
