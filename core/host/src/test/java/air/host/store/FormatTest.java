package air.host.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FormatTest {
    private static final Consumer<Database> FIRST = step("CREATE TABLE notes (text)");
    private static final Consumer<Database> SECOND =
            step("ALTER TABLE notes ADD COLUMN size; UPDATE notes SET size = length(text)");

    private Path file;

    @BeforeEach
    void createFirstFormat(@TempDir Path folder) {
        file = folder.resolve("what? ü.db");
        new Format(List.of(FIRST)).create(file, database -> database.update("INSERT INTO notes VALUES ('abc')"));
    }

    @Test
    void migratesAfterABackup() {
        try (Database migrated = new Format(List.of(FIRST, SECOND)).open(file)) {
            assertThat(migrated.number("PRAGMA user_version")).isEqualTo(2);
            assertThat(migrated.number("SELECT size FROM notes")).isEqualTo(3);
        }
        try (Database backup = new Format(List.of(FIRST)).open(Path.of(file + ".format-1.backup"))) {
            assertThat(backup.query(row -> row.getString(1), "SELECT * FROM notes"))
                    .containsExactly("abc");
        }
    }

    @Test
    void onlyTheOwnerCanReadADatabaseItsJournalAndItsBackup() throws IOException {
        try (Database migrated = new Format(List.of(FIRST, SECOND)).open(file)) {
            for (String ending : List.of("", "-wal", ".format-1.backup")) {
                assertThat(Files.getPosixFilePermissions(Path.of(migrated.file() + ending)))
                        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
            }
        }
    }

    @Test
    void aFailingStepUndoesTheStepsBeforeIt() {
        var broken = new Format(List.of(FIRST, SECOND, step("DROP TABLE absent")));

        assertThatThrownBy(() -> broken.open(file)).hasMessageContaining("absent");

        try (Database unchanged = new Format(List.of(FIRST)).open(file)) {
            assertThat(unchanged.number("SELECT count(*) FROM pragma_table_info('notes')"))
                    .isEqualTo(1);
        }
    }

    @Test
    void refusesANewerFormatUntouched() throws IOException {
        new Format(List.of(FIRST, SECOND)).open(file).close();
        byte[] before = Files.readAllBytes(file);

        assertThatThrownBy(() -> new Format(List.of(FIRST)).open(file))
                .hasMessageContaining("has format 2, which is newer than this Air's 1");

        assertThat(file).hasBinaryContent(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "this is no database, but it is long enough to be taken for the header of one"})
    void leavesWhatIsNoDatabaseAlone(String content) throws IOException {
        Files.writeString(file, content);

        assertThatThrownBy(() -> new Format(List.of(FIRST)).open(file)).hasMessageContaining(file + " is corrupt");

        assertThat(file).hasContent(content);
    }

    private static Consumer<Database> step(String sql) {
        return database -> database.execute(sql);
    }
}
