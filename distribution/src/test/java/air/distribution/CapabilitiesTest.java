package air.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import air.host.json.Json;
import air.host.project.Disk;
import air.testkit.TestHost;
import air.testkit.TestJar;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An author's way to a capability without code, and verifiers over real test runners. */
class CapabilitiesTest {
    private static final String HEADER = "id: own\nversion: 1.0.0\nspi: '1.0'\ndescription: For a test.\n";

    @TempDir
    private Path folder;

    @Slow
    @Test
    void theTutorialWorksAsWrittenAndTheScaffoldGreetsAnyone() {
        String name = "-n \"O'Hara\" \\n %s $(x)\né";
        try (var author = new Tutorial(folder, Air.INSTALL)) {
            author.follow("capability-tutorial.md");

            JsonNode schema = author.air().json("capability", "schema");
            assertThat(Disk.readDocument(author.currentFolder().resolve("notes/capability.schema.json")))
                    .contains(schema);
            try (TestHost air = TestHost.in(folder.resolve("apart"))
                    .capability(author.currentFolder().resolve("notes"))
                    .start()) {
                JsonNode output = air.call(
                                "notes.hello", Json.write(Json.object().put("name", name)))
                        .orElseThrow();

                assertThat(output.path("stdout").asText()).isEqualTo("Hello, " + name + "!\n");
                assertThat(air.events()
                                .single("notes.greeted")
                                .payload()
                                .path("name")
                                .asText())
                        .isEqualTo(name);
            }
        }
    }

    @Test
    void validatesAManifestFileAndHoldsAJarAgainstWhatIsInstalled() {
        var air = new Air(folder).inThisJvm().rooted();
        Disk.replace(air.project().resolve("draft.yaml"), HEADER + "hoks: []");
        TestJar.named("own").manifest(HEADER + "namespaces: [own, cpp]").writeInto(air.project());

        assertThat(air.run("capability", "validate", "draft.yaml", "--json")
                        .expect(1)
                        .json())
                .isEqualTo(Air.parse("""
                        {"status": "failed", "mistakes": [
                          {"file": "draft.yaml", "line": 5, "column": 1, "message": "unknown key hoks; did you mean hooks?"}]}"""));
        assertThat(air.run("capability", "validate", "own.jar").expect(1).out())
                .isEqualTo("own.jar!/capability.yaml:5:19: the name cpp is reserved for Air itself\n");
    }

    @Test
    void aFailingPythonTestFailsTheCheckWithItsNameAndReason() {
        new Air(folder).needs("pytest");
        try (TestHost air = TestHost.in(folder)
                .capability(Air.INSTALL.resolve("docs/examples/python-capability"))
                .start()) {
            air.write("tests/test_sums.py", """
                    import pytest

                    def test_zero(): assert 1 + 0 == 1
                    def test_two(): assert 2 - 2 == 4
                    @pytest.mark.skip(reason="not yet")
                    def test_later(): pass
                    """);

            JsonNode all = air.check("{}");
            assertThat(all.path("status").asText()).isEqualTo("failed");
            assertThat(described(all))
                    .containsExactly(
                            "tests.test_sums.test_zero passed ",
                            "tests.test_sums.test_two failed assert (2 - 2) == 4",
                            "tests.test_sums.test_later skipped not yet");
            assertThat(air.events().single("evidence.created").payload().at("/location_json/written_paths"))
                    .isEmpty();

            assertThat(air.check("{\"keyword\": \"zero\"}").path("status").asText())
                    .isEqualTo("passed");
            assertThat(air.check("{\"keyword\": \"none\"}")
                            .at("/steps/1/reason")
                            .asText())
                    .startsWith("no test ran");
        }
    }

    @Test
    void readsWhatCtestWrites() {
        new Air(folder).needs("ctest");
        Path source = Disk.makeFolder(folder.resolve("own"));
        Disk.replace(source.resolve("capability.yaml"), HEADER + """
                tools: [{name: own.test, description: Tests., command: [ctest, --output-junit, '{{junit_file}}']}]
                verifiers: [{tool: own.test, kind: test, when_exists: [CTestTestfile.cmake]}]""");
        try (TestHost air = TestHost.in(folder).capability(source).start()) {
            air.write("CTestTestfile.cmake", """
                    add_test(good true)
                    add_test(bad sh -c "echo got 0; exit 1")
                    add_test(off true)
                    set_tests_properties(off PROPERTIES DISABLED TRUE)
                    """);

            JsonNode result = air.check("{}");

            assertThat(result.path("tests").findValuesAsText("status")).containsExactly("passed", "failed", "skipped");
            assertThat(result.at("/tests/1/output").asText()).isEqualTo("got 0");
        }
    }

    private static List<String> described(JsonNode verification) {
        return Json.list(
                verification.path("tests"),
                test -> String.join(
                        " ",
                        test.path("name").asText(),
                        test.path("status").asText(),
                        test.path("reason").asText()));
    }
}
