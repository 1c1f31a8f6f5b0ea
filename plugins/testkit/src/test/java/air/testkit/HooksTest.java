package air.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import air.host.Host;
import air.host.HostSettings;
import air.host.approvals.Approver;
import air.host.project.Disk;
import air.host.tools.Call;
import air.host.tools.PluginCalls;
import air.spi.Hook;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HooksTest {

    @Test
    void aHookAtItsLimitHasTimedOut(@TempDir Path folder) {
        Plugins.of("slow", "hooks: [first_start]", "b.hook(Hook.FIRST_START, r -> Thread.sleep(60_000));")
                .writeInto(folder.resolve("home/plugins"));
        var notices = new ArrayList<String>();
        try (var host = new Host(new HostSettings(
                Disk.makeFolder(folder.resolve("project")),
                folder.resolve("home"),
                folder.resolve("built-in"),
                Map.of(),
                Clock.systemUTC(),
                List.of(),
                null,
                Approver.unattended(Approver.Presence.ABSENT),
                false,
                notices::add))) {
            Call call = Call.of(host.sessionForWork(null).system(), () -> false);

            new PluginCalls(host.tools()).hook(call, "slow", Hook.FIRST_START, Duration.ofMillis(50));
        }

        assertThat(notices).containsExactly("the first_start hook of slow failed: it timed out after 50 ms");
    }
}
