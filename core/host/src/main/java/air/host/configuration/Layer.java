package air.host.configuration;

import com.fasterxml.jackson.databind.JsonNode;

/** What one file, variable or option sets. */
record Layer(String origin, JsonNode content, boolean trusted) {}
