package air.doctor;

import air.spi.AirPlugin;
import air.spi.Bindings;
import air.spi.CommandRequest;
import air.spi.Hook;
import air.spi.HookRequest;
import air.spi.health.HealthIssue.Severity;

/** Serves {@code air doctor}, and takes a quick look at a project's first start. */
public final class DoctorPlugin extends AirPlugin {

    record Options(boolean fix) {}

    @Override
    public void bind(Bindings bindings) {
        bindings.command("doctor", Options.class, DoctorPlugin::doctor);
        bindings.hook(Hook.FIRST_START, DoctorPlugin::firstStart);
    }

    private static boolean doctor(CommandRequest<Options> request) throws InterruptedException {
        Visit.Kind kind = request.input().fix() ? Visit.Kind.REPAIR : Visit.Kind.CHECKUP;
        Report report = new Visit(request, kind, request.terminal()::warn).run();
        request.terminal().result(report.summary(), ReportText.of(report));
        return report.atLeast(Severity.ERROR).isEmpty();
    }

    private static void firstStart(HookRequest request) throws InterruptedException {
        new Visit(request, Visit.Kind.STARTUP, request::warn)
                .run()
                .atLeast(Severity.BLOCKING)
                .forEach(finding -> request.warn(finding.message() + ". See `air doctor`"));
    }
}
