package air.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import air.host.Host;
import air.host.HostSettings;
import air.host.approvals.Approver;
import air.host.project.Disk;
import air.host.project.Home;
import air.host.sessions.DueIndex;
import air.host.sessions.Session;
import air.host.tools.Call;
import air.host.tools.PluginCalls;
import air.spi.Hook;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class HooksTest {

    @Test
    void aHookAtItsLimitHasTimedOut(@TempDir Path folder) {
        Plugins.of("slow", "hooks: [first_start]", "b.hook(Hook.FIRST_START, r -> Thread.sleep(60_000));")
                .writeInto(folder.resolve("home/plugins"));
        var notices = new ArrayList<String>();
        try (var host = hostIn(folder, Clock.systemUTC(), Approver.Presence.ABSENT, notices::add)) {
            Call call = Call.of(host.sessionForWork(null).system(), () -> false);

            new PluginCalls(host.tools()).hook(call, "slow", Hook.FIRST_START, Duration.ofMillis(50));
        }

        assertThat(notices).containsExactly("the first_start hook of slow failed: it timed out after 50 ms");
    }

    @Test
    @Timeout(60)
    void aReminderComesDueInAnIdleHostAndItsHookAsksNobody(@TempDir Path folder) throws InterruptedException {
        Plugins.of("alarm", """
                hooks: [due]
                tools: [{name: alarm.ring, description: Rings., command: [touch, rang]}]""", """
                b.hook(Hook.DUE, r -> r.warn(r.reminder().orElseThrow() + " " + r.tools().call("alarm.ring", Map.of()).status()));""").writeInto(folder.resolve("home/plugins"));
        var now = new AtomicReference<>(Instant.parse("2030-01-01T00:00:00Z"));
        InstantSource time = now::get;
        var notices = new LinkedBlockingQueue<String>();

        try (Host host = hostIn(folder, time.withZone(ZoneOffset.UTC), Approver.Presence.PRESENT, notices::add)) {
            host.recover(() -> false);
            Session session = host.sessionForWork(null);
            new DueIndex(host.project())
                    .of("alarm", session.id())
                    .set("tea", now.get().plusSeconds(3600));
            now.set(now.get().plusSeconds(3600));

            assertThat(notices.take()).contains("tea DENIED");
            assertThat(session.log().select("SELECT 1 FROM events WHERE type = 'permission.prompt.requested'"))
                    .isEmpty();
        }
    }

    private static Host hostIn(Path folder, Clock clock, Approver.Presence user, Consumer<String> notices) {
        return new Host(new HostSettings(
                Disk.makeFolder(folder.resolve("project")),
                new Home(folder.resolve("home"), SharedCache.FOLDER),
                folder.resolve("built-in"),
                Map.of(),
                clock,
                List.of(),
                null,
                Approver.unattended(user),
                false,
                notices));
    }
}
