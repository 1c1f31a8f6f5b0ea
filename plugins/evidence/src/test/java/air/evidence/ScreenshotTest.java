package air.evidence;

import static air.evidence.Hosts.json;
import static org.assertj.core.api.Assertions.assertThat;

import air.spi.tools.ToolResult;
import air.testkit.TestHost;
import com.fasterxml.jackson.databind.JsonNode;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScreenshotTest {
    /** Shows an orange window. With an argument it fills the screen with noise instead. */
    private static final String WINDOW = """
            #include <X11/Xlib.h>
            #include <stdio.h>
            #include <stdlib.h>
            #include <unistd.h>
            int main(int count, char** words) {
                Display* d = XOpenDisplay(0);
                if (!d) return puts("no display"), 3;
                Window root = DefaultRootWindow(d);
                XMapWindow(d, XCreateSimpleWindow(d, root, 10, 20, 30, 40, 0, 0, 0xff8010));
                if (count > 1) {
                    int* noise = malloc(1600 * 1000 * 4);
                    for (int i = 0; i < 1600 * 1000; i++) noise[i] = rand();
                    XImage* image = XCreateImage(d, DefaultVisual(d, 0), 24, ZPixmap, 0, (char*) noise, 1600, 1000, 32, 0);
                    XPutImage(d, root, DefaultGC(d, 0), image, 0, 0, 0, 0, 1600, 1000);
                }
                XSync(d, 0);
                puts("shown");
                fflush(stdout);
                pause();
            }
            """;

    @TempDir
    static Path folder;

    private static Path window;

    @BeforeAll
    static void compile() throws IOException, InterruptedException {
        Hosts.needProgram("Xvfb");
        Hosts.needProgram("cc");
        window = folder.resolve("window");
        Path source = Files.writeString(folder.resolve("window.c"), WINDOW);
        Process cc = new ProcessBuilder("cc", source.toString(), "-o", window.toString(), "-lX11").start();
        Hosts.need(cc.waitFor() == 0, "Xlib");
    }

    @AfterEach
    void nothingIsLeftRunning() {
        assertThat(Hosts.processesOf(folder)).isEmpty();
    }

    @Test
    void showsWhatAProgramDrew() throws IOException {
        try (TestHost air = Hosts.in(folder.resolve("drawn")).consenting().start()) {
            JsonNode shot = air.call("gui.screenshot", json("command", window.toString(), "width", 101, "height", 80))
                    .orElseThrow();

            assertThat(shot.path("status").asText()).isEqualTo("drawn");
            assertThat(shot.path("text").asText()).contains("shown");
            BufferedImage image =
                    ImageIO.read(Path.of(shot.path("image_path").asText()).toFile());
            assertThat(List.of(image.getWidth(), image.getHeight())).containsExactly(101, 80);
            assertThat(List.of(image.getRGB(10, 20), image.getRGB(39, 59))).containsOnly(0xffff8010);
            assertThat(List.of(image.getRGB(9, 20), image.getRGB(39, 60))).containsOnly(0xff000000);
            assertThat(air.events().single("evidence.created").payload().path("artifact_id"))
                    .isEqualTo(shot.path("image_artifact_id"));
            assertThat(Hosts.processesOf(folder)).isEmpty();
            air.assertReplayable();
        }
    }

    @Test
    void shrinksAPictureThatIsTooLargeForAModel() throws IOException {
        try (TestHost air = Hosts.in(folder.resolve("noise")).consenting().start()) {
            JsonNode shot = air.call(
                            "gui.screenshot", json("command", window + " noise", "width", 1600, "height", 1000))
                    .orElseThrow();

            Path png = Path.of(shot.path("image_path").asText());
            assertThat(png).hasExtension("png");
            assertThat(Files.size(png)).isLessThanOrEqualTo(3 << 20);
            assertThat(ImageIO.read(png.toFile()).getWidth()).isEqualTo(800);
        }
    }

    @Test
    void tellsOfAProgramThatExitsOrDrawsNothing() {
        try (TestHost air = Hosts.in(folder.resolve("blank")).consenting().start()) {
            JsonNode refused = air.call("gui.screenshot", json("command", "XAUTHORITY=absent " + window))
                    .orElseThrow();
            assertThat(refused.path("exit_code").asInt())
                    .as("the display needs its cookie")
                    .isEqualTo(3);
            assertThat(refused.path("text").asText())
                    .contains("exited early with code 3, and drew nothing", "no display");

            JsonNode blank = air.call("gui.screenshot", json("command", "sleep 60", "delay", 0.05))
                    .orElseThrow();
            assertThat(blank.path("status").asText()).isEqualTo("blank");
            assertThat(blank.has("image_artifact_id")).isFalse();
            assertThat(air.events().ofType("evidence.created")).hasSize(2);
        }
    }

    @Test
    void cancellationStopsTheProgramAndTheDisplay() {
        try (TestHost air = Hosts.in(folder.resolve("cancelled")).consenting().start()) {
            ToolResult result = air.call(
                    "gui.screenshot",
                    json("command", "touch started; " + window, "delay", 60),
                    () -> Files.exists(air.projectRoot().resolve("started")));

            assertThat(result.status()).isEqualTo(ToolResult.Status.CANCELLED);
            assertThat(Hosts.processesOf(folder)).isEmpty();
        }
    }

    @Test
    void theProgramNeedsPermissionAndTheDisplayDoesNot() {
        try (TestHost air = Hosts.in(folder.resolve("asking")).start()) {
            ToolResult result = air.call("gui.screenshot", json("command", window.toString()));

            assertThat(result.status()).isEqualTo(ToolResult.Status.DENIED);
            assertThat(result.error().message()).contains("window").doesNotContain("Xvfb");
            air.events().assertNone("command.started");
        }
    }

    @Test
    void aMissingProgramComesWithAdvice() {
        try (TestHost air = Hosts.in(folder.resolve("missing"))
                .variable("PATH", folder.toString())
                .consenting()
                .start()) {
            assertThat(air.call("gui.screenshot", json("command", "true"))
                            .error()
                            .message())
                    .startsWith("Xvfb is not installed; run: ");
            assertThat(air.call("network.capture", json("command", "true", "filter", "udp port 9"))
                            .error()
                            .message())
                    .startsWith("tcpdump is not installed; run: ");
        }
    }
}
