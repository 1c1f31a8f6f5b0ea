package air.evidence;

import static air.evidence.Hosts.json;
import static org.assertj.core.api.Assertions.assertThat;

import air.spi.errors.AirError;
import air.spi.tools.ToolResult;
import air.testkit.TestHost;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CaptureTest {
    @TempDir
    Path folder;

    private DatagramSocket server;
    private String filter;
    private String connect;

    @BeforeEach
    void listen() throws IOException {
        Hosts.needProgram("tcpdump");
        Hosts.needProgram("bash");
        server = new DatagramSocket(0, InetAddress.getLoopbackAddress());
        filter = "udp port " + server.getLocalPort();
        connect = "exec 3>/dev/udp/127.0.0.1/" + server.getLocalPort() + "; ";
    }

    @AfterEach
    void nothingIsLeftRunning() {
        Optional.ofNullable(server).ifPresent(DatagramSocket::close);
        assertThat(Hosts.processesOf(folder)).isEmpty();
    }

    @Test
    void capturesFromTheFirstPacketToTheLast() {
        try (TestHost air = Hosts.in(folder).consenting().start()) {
            Path held = air.write("held", "");
            String command = "tail -f '" + held + "' & " + connect
                    + "echo sent; for i in {1..50}; do printf hello >&3; done; exit 7";
            JsonNode capture =
                    capture(air, json("filter", filter, "command", command)).orElseThrow();

            assertThat(capture.path("packets").asInt()).isEqualTo(50);
            assertThat(capture.path("bytes").asInt()).isEqualTo(50 * (14 + 20 + 8 + 5));
            assertThat(capture.path("exit_code").asInt()).isEqualTo(7);
            assertThat(capture.path("conversations")).singleElement().satisfies(talk -> {
                assertThat(talk.path("to").asText()).isEqualTo("127.0.0.1." + server.getLocalPort());
                assertThat(talk.path("packets").asInt()).isEqualTo(50);
            });
            assertThat(capture.path("text").asText()).contains("UDP, length 5", "printed:\nsent\n", "not masked");
            assertThat(air.events().single("evidence.created").payload().path("artifact_id"))
                    .isEqualTo(capture.path("pcap_artifact_id"));
            assertThat(Hosts.processesOf(folder)).isEmpty();
            air.assertReplayable();
        }
    }

    @Test
    void keepsWholePacketsUpToItsSizeAndOutlastsATimeout() {
        try (TestHost air = Hosts.in(folder).consenting().start()) {
            String command = connect + "for i in {1..50}; do printf hello >&3; done; sleep 60";
            JsonNode capture = capture(air, json("filter", filter, "command", command, "max_bytes", 1024, "timeout", 1))
                    .orElseThrow();

            assertThat(capture.path("packets").asInt()).isEqualTo((1024 - 24) / (16 + 47));
            assertThat(capture.path("truncated").asBoolean()).isTrue();
            assertThat(capture.path("timed_out").asBoolean()).isTrue();
        }
    }

    @Test
    void aBadFilterRunsNothingAndIsNoOption() {
        try (TestHost air = Hosts.in(folder).consenting().start()) {
            for (String bad : List.of(filter + " and and", "--version")) {
                AirError error = capture(air, json("filter", bad, "command", "touch ran"))
                        .error();

                assertThat(error.kind()).isEqualTo("usage_error");
                assertThat(error.message()).contains("the command was not run", "syntax error", "man pcap-filter");
            }
            assertThat(air.projectRoot().resolve("ran")).doesNotExist();
        }
    }

    @Test
    void missingRightsComeWithTheRemedy() throws IOException {
        Path tcpdump = Files.writeString(
                Files.createDirectory(folder.resolve("bin")).resolve("tcpdump"),
                "#!/bin/sh\necho \"tcpdump: lo: You don't have permission to perform this capture on that device\" >&2; exit 1\n");
        Files.setPosixFilePermissions(tcpdump, PosixFilePermissions.fromString("rwx------"));
        try (TestHost air = Hosts.in(folder)
                .variable("PATH", tcpdump.getParent() + ":" + System.getenv("PATH"))
                .consenting()
                .start()) {
            AirError error = air.call("network.capture", json("filter", filter, "command", "touch ran"))
                    .error();

            assertThat(error.message()).endsWith("run: sudo setcap cap_net_raw+ep " + tcpdump.toRealPath());
            assertThat(air.projectRoot().resolve("ran")).doesNotExist();
        }
    }

    @Test
    void cancellationStopsBoth() {
        try (TestHost air = Hosts.in(folder).consenting().start()) {
            Path started = air.projectRoot().resolve("started");
            ToolResult result = withRights(air.call(
                    "network.capture",
                    json("filter", filter, "command", "touch started; tail -f '" + started + "'"),
                    () -> Files.exists(started)));

            assertThat(result.status()).isEqualTo(ToolResult.Status.CANCELLED);
            assertThat(Hosts.processesOf(folder)).isEmpty();
        }
    }

    @Test
    void bothTheCaptureAndTheCommandNeedPermission() {
        try (TestHost air = Hosts.in(folder).start()) {
            ToolResult result = air.call("network.capture", json("filter", filter, "command", "./client"));

            assertThat(result.status()).isEqualTo(ToolResult.Status.DENIED);
            assertThat(result.error().message()).contains("tcpdump", "client");
            air.events().assertNone("command.started");
        }
    }

    private static ToolResult capture(TestHost air, String input) {
        return withRights(air.call("network.capture", input));
    }

    private static ToolResult withRights(ToolResult result) {
        Hosts.need(result.error() == null || !result.error().message().contains("setcap"), "the right to capture");
        return result;
    }
}
