package air.cpp;

import static org.assertj.core.api.Assertions.assertThat;

import air.spi.evidence.Diagnostic;
import air.spi.verification.Verification;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.util.List;

/** The output of a tool, in the forms that tests compare. */
record Report(String status, Verification result) {
    private static final JsonMapper JSON = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();

    static Report of(JsonNode json) {
        return new Report(json.path("status").asText(), JSON.convertValue(json, Verification.class));
    }

    /** Each step as {@code name STATUS: reason}. */
    List<String> steps() {
        return result.steps().stream()
                .map(step -> step.name() + " " + step.status() + ": " + step.reason())
                .toList();
    }

    /** Each test as {@code name STATUS}, with its reason if it has one. */
    List<String> tests() {
        return result.tests().stream()
                .map(test -> test.name() + " " + test.status() + (test.reason() == null ? "" : ": " + test.reason()))
                .toList();
    }

    List<String> diagnostics() {
        return Described.all(result.diagnostics());
    }

    Diagnostic only() {
        assertThat(diagnostics()).hasSize(1);
        return result.diagnostics().get(0);
    }

    String outputOf(String test) {
        return result.tests().stream()
                .filter(candidate -> candidate.name().equals(test))
                .findFirst()
                .orElseThrow()
                .output();
    }
}
