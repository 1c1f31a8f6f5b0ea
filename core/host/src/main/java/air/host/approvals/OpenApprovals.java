package air.host.approvals;

import air.host.json.Violation;
import air.host.permissions.Grants;
import air.host.project.Ids;
import air.host.sessions.ApprovalIndex;
import air.host.sessions.Session;
import air.host.sessions.Sessions;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The held calls of a whole project that wait for a verdict, or to be run. Only their sessions are opened. */
public record OpenApprovals(Sessions sessions, Grants grants, Consumer<String> warnings) {

    /** The oldest first. */
    public List<HeldCall> in(Approvals.State state) {
        var index = new ApprovalIndex(sessions.services().project());
        var calls = new ArrayList<HeldCall>();
        for (ApprovalIndex.Entry entry : index.entries()) {
            try {
                if (!sessions.exists(entry.sessionId())) {
                    index.remove(entry);
                } else if (!sessions.open(entry.sessionId()).isForeign()) {
                    look(index, entry, state).ifPresent(calls::add);
                }
            } catch (AirException e) {
                warnings.accept("the approval " + entry.id() + " cannot be read: " + e.getMessage());
            }
        }
        calls.sort(Comparator.comparing(HeldCall::id));
        return calls;
    }

    /** A call in the given state, or an error that says what has become of it. */
    public HeldCall require(String id, Approvals.State state) {
        return in(state).stream()
                .filter(call -> call.id().equals(id))
                .findFirst()
                .orElseThrow(() -> notOpen(id));
    }

    public AirException notOpen(String id) {
        Stream<String> indexed = new ApprovalIndex(sessions.services().project())
                .entries().stream().filter(entry -> entry.id().equals(id)).map(ApprovalIndex.Entry::sessionId);
        String why = Stream.concat(indexed, sessions.currentId().stream())
                .filter(sessions::exists)
                .map(sessions::open)
                .flatMap(session -> describe(session, id).stream())
                .findFirst()
                .orElse("is not open; `air approvals` lists those that are");
        return new AirException(ErrorKinds.USAGE, "the approval " + Violation.abbreviate(id) + " " + why);
    }

    private Optional<String> describe(Session session, String id) {
        var approvals = new Approvals(session.system(), grants);
        return approvals
                .find(id)
                .map(call -> session.isForeign()
                        ? "was made with another AIR_HOME; see `air trust`"
                        : switch (approvals.stateOf(call)) {
                            case WAITING -> "still waits for `air approve` or `air deny`";
                            case DENIED -> "has already been denied";
                            case APPROVED ->
                                "has already been approved; unless another process is running it, `air resume` does";
                            case RELEASED ->
                                approvals.runOf(call).isPresent()
                                        ? "has already been approved and used"
                                        : "no longer holds; see `air approvals`";
                        });
    }

    /** An entry is made before its event and removed after the last, so a crash can leave one over. */
    private Optional<HeldCall> look(ApprovalIndex index, ApprovalIndex.Entry entry, Approvals.State wanted) {
        boolean holderLives = Ids.tokenOf(entry.id())
                .filter(sessions.services().leases().living()::contains)
                .isPresent();
        var approvals = new Approvals(sessions.open(entry.sessionId()).system(), grants);
        Optional<HeldCall> call = approvals.find(entry.id());
        Optional<Approvals.State> state = call.map(approvals::stateOf);
        if (!state.map(Approvals.State::isOpen).orElse(holderLives)) {
            index.remove(entry);
        }
        return state.equals(Optional.of(wanted)) ? call : Optional.empty();
    }
}
