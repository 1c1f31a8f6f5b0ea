package air.agent.compaction;

import air.engine.api.Compaction;
import air.engine.api.Compactor;
import air.engine.api.Engine;
import air.engine.api.ModelFailure;
import air.engine.api.RunObserver;
import air.engine.api.RunResult;
import air.engine.api.RunSpec;
import air.spi.Fork;
import air.spi.Request;
import air.spi.errors.AirError;
import air.spi.errors.AirException;

/** Has the chain {@code compactor} read a conversation piece by piece, and rewrite its notes after each. */
public record Summarizer(Request request) implements Compactor {

    /** The room for the chain's own texts. */
    private static final long CHAIN_TOKENS = 600;

    private static final long SMALLEST_PIECE = 200;

    /** Notes are full of paths and names. */
    private static final int TOKENS_PER_WORD = 3;

    /** The tokens of a dense text, such as a dump, can be this many times their estimate. */
    private static final int WORST_ERROR = 3;

    record Piece(String prompt, String notes, long words) {}

    @Override
    public String compact(Compaction compaction) {
        var task = CompactionTask.begin(request, compaction);
        String summary;
        try (Fork.Opened agent = request.fork().as(task.agent()).open()) {
            summary = summarize(Engine.of(agent), compaction);
        } catch (AirException e) {
            task.fail(e.error());
            throw new AirException(
                    e.error().kind(), "cannot compact the conversation, which is kept whole: " + e.getMessage(), e);
        }
        return task.complete(summary);
    }

    private String summarize(Engine engine, Compaction compaction) {
        var ruler = new Ruler(compaction::tokensOf);
        String requests =
                new Requests(request.tables(), ruler).upTo(compaction.lastMessageId(), compaction.summaryBudget() / 2)
                        + "\n\n";
        long budget = compaction.summaryBudget() - ruler.measure(requests);
        long room = compaction.requestBudget() - CHAIN_TOKENS - budget;
        try {
            return requests + notes(engine, compaction, room, budget);
        } catch (AirException e) {
            if (!mayBeTooLong(e.error())) {
                throw e;
            }
            return requests + notes(engine, compaction, room / WORST_ERROR, budget);
        }
    }

    private String notes(Engine engine, Compaction compaction, long pieceTokens, long budget) {
        var ruler = new Ruler(compaction::tokensOf);
        var transcript = new Transcript(ruler, request.json(), Math.max(SMALLEST_PIECE, pieceTokens));
        String notes = "";
        for (String text : transcript.piecesOf(compaction.messages())) {
            var piece = new Piece(text, notes, budget / TOKENS_PER_WORD);
            RunResult result = engine.run(
                    RunSpec.of("compactor", request.json().write(piece))
                            .withModel(compaction.model().toString())
                            .nested(),
                    RunObserver.NONE);
            compaction.addUsage(result.usage());
            if (result.status() != RunResult.Status.COMPLETED) {
                throw new AirException(result.error().orElseThrow(), null);
            }
            if (result.text().isBlank()) {
                throw ModelFailure.lasting(compaction.model() + " wrote no summary");
            }
            notes = ruler.start(result.text().strip(), budget);
        }
        return notes;
    }

    /** A run's error does not tell a request that was too long from others that a provider refuses. */
    private static boolean mayBeTooLong(AirError error) {
        return error.kind().equals(ModelFailure.KIND) && !Boolean.TRUE.equals(error.retryable());
    }
}
