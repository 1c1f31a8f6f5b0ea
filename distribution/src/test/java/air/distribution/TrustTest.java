package air.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import air.host.Host;
import air.host.permissions.Action;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrustTest {
    private static final String FILE = ".air/shared/permissions.yaml";

    @TempDir
    private Path folder;

    private Judged project;
    private Air air;

    @BeforeEach
    void makeProject() {
        project = new Judged(folder);
        air = project.air().inThisJvm();
    }

    @Test
    void aProjectLoosensNothingUntilItIsTrustedAndOnlyWhileItIsUnchanged() {
        project.write(
                FILE,
                "\uFEFFrules:\r\n\r\n  - {action: allow, command: 'python3 *'}\r\n  - {action: deny, command: ninja}\r\n");
        assertThat(actions()).containsExactly(Action.ASK_USER, Action.DENY);

        assertThat(air.run("trust").expect(4).err()).contains(FILE, "command: 'python3 *'");
        assertThat(actions()).containsExactly(Action.ASK_USER, Action.DENY);

        air.run("trust", "--yes").expect(0);
        assertThat(actions()).containsExactly(Action.ALLOW, Action.DENY);

        project.write(".air/shared/chains/new.yaml", "id: new\n");
        assertThat(actions()).containsExactly(Action.ALLOW, Action.DENY);
        project.write(FILE, "rules: [{action: allow, command: 'python3 *'}, {action: deny, command: ninja}]");
        assertThat(actions()).containsExactly(Action.ASK_USER, Action.DENY);
        assertThat(air.run("permission", "list").expect(0).err()).contains("has changed since you trusted it");

        assertThat(air.run("trust", "--yes").expect(0).err()).contains("new.yaml  new");
        air.run("trust", "--revoke").expect(0);
        assertThat(actions()).containsExactly(Action.ASK_USER, Action.DENY);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            profile: default   | profile: high               | ASK_USER | ALLOW
            profile: high      | profile: read-only          | DENY     | DENY
            profile: read-only | rules: [{action: ask_user}] | DENY     | DENY
            """)
    void anUntrustedProjectCanOnlyTighten(String own, String shared, Action other, Action toolchain) {
        project.withOwnPermissions(own).write(FILE, shared);

        assertThat(actions()).containsExactly(other, toolchain);
    }

    @Test
    void aMistakeInTheRulesStopsEveryCall() {
        project.write(FILE, "rules: [{action: deny, comand: ls}]");

        assertThat(air.run("tool", "run", "shell.run", "--input", "{\"command\": \"ls\"}")
                        .expect(2)
                        .err())
                .contains(FILE + ":1:", "unknown key comand; did you mean command?");
    }

    @Test
    void recordsArePrivateAndAnotherHomesBackupWaitsForTrust() throws IOException {
        air.json("tool", "run", "fs.write", "--input", "{\"path\": \"new.txt\", \"content\": \"x\"}");
        Path session =
                air.database(air.json("session", "show").path("id").asText()).getParent();
        Path local = air.project().resolve(".air/local");
        for (Path records : List.of(session, local.resolve("backups/.git"), local.resolve("data/files"))) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(records)))
                    .isEqualTo("rwx------");
        }
        air.with("AIR_HOME", folder.resolve("another home").toString());

        assertThat(air.run("restore", "file", "new.txt").err()).contains("air trust");
        assertThat(air.project().resolve("new.txt")).exists();

        air.json("trust", "--yes");
        air.json("restore", "file", "new.txt");
        assertThat(air.project().resolve("new.txt")).doesNotExist();
    }

    @Test
    void anotherHomesApprovalWaitsForTrust() {
        String id = air.run("tool", "run", "shell.run", "--input", "{\"command\": \"touch made\"}", "--hold", "--json")
                .expect(3)
                .json()
                .path("approval_id")
                .asText();
        air.with("AIR_HOME", folder.resolve("another home").toString());

        assertThat(air.json("approvals")).isEmpty();
        assertThat(air.run("approve", id).expect(2).err()).contains("air trust");

        assertThat(air.json("trust", "--yes").path("homes")).hasSize(1);
        air.json("approve", id);
        assertThat(air.project().resolve("made")).exists();
    }

    private List<Action> actions() {
        try (Host host = air.openHost()) {
            return Stream.of("python3 gen.py", "ninja")
                    .map(line -> Judged.explain(host, line).action())
                    .toList();
        }
    }
}
