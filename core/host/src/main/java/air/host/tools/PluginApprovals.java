package air.host.tools;

import air.host.approvals.Approvals;
import air.host.approvals.Approver;
import air.host.approvals.Decider;
import air.host.approvals.HeldCall;
import air.host.approvals.Verdict;
import air.spi.approvals.Approval;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;

/** The held calls of a request's session, as a plugin sees them. */
record PluginApprovals(ToolServices services, Call call) implements air.spi.approvals.Approvals {

    @Override
    public Optional<Approval> find(String id) {
        return held().find(id).map(found -> new Held(found, held()));
    }

    @Override
    public boolean canAsk() {
        return services.gate().approver().presence() == Approver.Presence.PRESENT;
    }

    @Override
    public void ask(String id) {
        Approvals approvals = held();
        approvals
                .find(id)
                .filter(found -> canAsk()
                        && !call.cancellation().isCancelled()
                        && approvals.stateOf(found) == Approvals.State.WAITING)
                .ifPresent(found -> {
                    Verdict verdict = services.gate().putToUser(approvals, found, call.cancellation());
                    if (!call.cancellation().isCancelled()) {
                        approvals.answer(found, verdict, Decider.USER);
                    }
                });
    }

    @Override
    public void withdraw(String id) {
        Approvals approvals = held();
        approvals.find(id).ifPresent(found -> {
            if (!approvals.answer(found, Verdict.DENY, Decider.SYSTEM)
                    && approvals.stateOf(found) == Approvals.State.APPROVED) {
                approvals.release(found, null, List.of());
            }
        });
    }

    private Approvals held() {
        return services.gate().approvalsOf(call.producer().asHost());
    }

    private record Held(HeldCall call, Approvals approvals) implements Approval {

        @Override
        public String id() {
            return call.id();
        }

        @Override
        public String tool() {
            return call.tool();
        }

        @Override
        public JsonNode input() {
            return call.args();
        }

        @Override
        public Optional<String> diff() {
            return call.diff();
        }

        @Override
        public String reason() {
            return call.reason();
        }

        @Override
        public String riskLevel() {
            return call.riskLevel();
        }

        @Override
        public Status status() {
            return switch (approvals.stateOf(call)) {
                case WAITING -> Status.WAITING;
                case DENIED -> Status.DENIED;
                case APPROVED, RELEASED -> Status.APPROVED;
            };
        }
    }
}
