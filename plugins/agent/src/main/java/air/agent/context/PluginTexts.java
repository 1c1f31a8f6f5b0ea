package air.agent.context;

import static java.util.stream.Collectors.joining;

import air.engine.api.ContextSource;
import air.spi.Request;
import air.spi.capabilities.Contribution;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** What manifests give under {@code contributes.context}, in the order of their ids. */
public record PluginTexts(Request request) implements ContextSource {

    @Override
    public String text() {
        return request.installation().contributions("context").stream()
                .sorted(Comparator.comparing(Contribution::capabilityId))
                .flatMap(this::textsOf)
                .collect(joining("\n\n"));
    }

    private Stream<String> textsOf(Contribution offer) {
        List<JsonNode> texts =
                offer.data().isArray() ? offer.data().valueStream().toList() : List.of(offer.data());
        if (!texts.stream().allMatch(JsonNode::isTextual)) {
            request.warn("the model does not get the context of " + offer.capabilityId()
                    + ": contributes.context must be a text or a list of texts");
            return Stream.empty();
        }
        return texts.stream().map(text -> text.asText().strip());
    }
}
