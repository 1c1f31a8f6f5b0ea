package air.engine.conversation;

import air.engine.api.Message;
import air.engine.api.ModelName;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A growing conversation, as one model is sent it. Turns of one side that follow each other become one message. */
final class Transcript {

    private final ModelName model;
    private final List<Message> messages = new ArrayList<>();
    private int taken;

    Transcript(ModelName model, List<Turn> opening) {
        this.model = model;
        opening.forEach(this::add);
    }

    /** Takes the turns that it has not seen yet. */
    List<Message> through(List<Turn> turns) {
        turns.subList(taken, turns.size()).forEach(this::add);
        taken = turns.size();
        return List.copyOf(messages);
    }

    private void add(Turn turn) {
        List<JsonNode> blocks = turn.blocksFor(model);
        int last = messages.size() - 1;
        if (blocks.isEmpty()) {
            return;
        }
        if (last >= 0 && messages.get(last).speaker() == turn.speaker()) {
            blocks = Stream.concat(messages.remove(last).blocks().stream(), blocks.stream())
                    .toList();
        }
        messages.add(new Message(turn.speaker(), blocks));
    }
}
