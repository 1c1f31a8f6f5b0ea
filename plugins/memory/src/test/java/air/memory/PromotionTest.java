package air.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import air.spi.tools.ToolResult;
import air.testkit.Turn;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PromotionTest extends Fixture {
    private static final String RULE = "Never throw.";

    @Test
    void aRuleGoesIntentFileOutcomeAndArchivingTakesItBack() {
        String id = propose("project_rule", RULE, "content", "Return std::expected.");
        assertThat(context()).isEmpty();
        assertThat(search("throw")).isEmpty();

        String path = command("memory promote", "id", id).path("target_ref").asText();

        assertThat(path).matches("\\.air/shared/rules/never-throw-\\w{6}\\.md");
        assertThat(air.projectRoot().resolve(path)).hasContent("Never throw.\n\nReturn std::expected.\n");
        air.events().assertInOrder("memory.candidate.created", "memory.promotion.requested", "memory.promoted");
        assertThat(air.events()
                        .single("memory.promoted")
                        .payload()
                        .path("promoted_by")
                        .asText())
                .isEqualTo("user");
        assertThat(listed("id")).containsExactly(id);
        assertThat(search("throw")).containsExactly(id);
        assertThat(command("memory show", "id", path).path("id").asText()).isEqualTo(id);
        assertThatThrownBy(() -> command("memory promote", "id", id)).hasMessageContaining("it is promoted");
        assertThatThrownBy(() -> command("memory add", "summary", "never  throw", "content", "Return std::expected"))
                .hasMessageContaining("such a rule already");
        assertThat(listed("id")).containsExactly(id);

        command("memory archive", "id", path, "reason", "outdated");

        assertThat(air.projectRoot().resolve(path)).doesNotExist();
        assertThat(context()).isEmpty();
        assertThat(show(id).path("archive_reason").asText()).isEqualTo("outdated");
        assertThatThrownBy(() -> command("memory archive", "id", id)).hasMessageContaining("archived already");
    }

    @Test
    void anUnwritableRuleFileGivesTheFailureAndLeavesTheCandidate() throws IOException {
        Path obstacle = air.write(".air/shared/rules", "in the way");
        String id = propose("project_rule", RULE);

        assertThatThrownBy(() -> command("memory promote", "id", id)).hasMessageContaining("is not a folder");

        air.events()
                .assertInOrder("memory.promotion.requested", "memory.promotion.failed")
                .assertNone("memory.promoted");
        assertThat(status(id)).isEqualTo("candidate");
        assertThat(obstacle).hasContent("in the way");

        Files.delete(obstacle);
        command("memory promote", "id", id);
        assertThat(status(id)).isEqualTo("promoted");
    }

    @Test
    void aRuleThatWasEditedIsNotRemoved() {
        JsonNode added = command("memory add", "summary", RULE);
        String id = added.path("id").asText();
        Path file = air.write(added.path("target_ref").asText(), "Never throw, except in tests.");

        assertThatThrownBy(() -> command("memory archive", "id", id)).hasMessageContaining("--keep-file");
        command("memory archive", "id", id, "keep_file", true);

        assertThat(file).hasContent("Never throw, except in tests.");
        assertThat(listed("status")).containsExactly("active");
        assertThatThrownBy(() -> command("memory archive", "id", listed("id").get(0)))
                .hasMessageContaining("delete the file");
    }

    @Test
    void aRuleThatWasDeletedByHandIsMissing() throws IOException {
        JsonNode added = command("memory add", "summary", RULE);
        Files.delete(air.projectRoot().resolve(added.path("target_ref").asText()));

        assertThat(listed("status")).containsExactly("missing");
        command("memory archive", "id", added.path("id").asText());
        assertThat(listed("id")).isEmpty();
    }

    @Test
    void withoutTheUsersWordEachTypeNeedsItsEvidence() {
        String first = fix("bad_one");
        String second = fix("bad_two");
        restart(host().consenting());

        assertRefused(propose("toolchain_rule", "Use Ninja."), "the evidence of a check");
        assertRefused(propose("project_rule", RULE, "evidence_refs", List.of(first)), "two debug records");
        assertRefused(
                propose("skill_update", "Release", "content", SKILL, "evidence_refs", List.of(first, second)),
                "your review");

        for (String id : List.of(
                propose("toolchain_rule", "Use Ninja.", "evidence_refs", List.of(first)),
                propose("project_rule", RULE, "evidence_refs", List.of(first, second)),
                propose("debug_experience", "Declare it.", "evidence_refs", List.of(first)))) {
            air.call("memory.promote", json("id", id)).orElseThrow();
        }
        assertThat(air.events().payloads("memory.promoted"))
                .extracting(event -> event.path("promoted_by").asText())
                .containsExactly("system", "system", "system");
    }

    @Test
    void aLessonNeedsAVerifiedFixEvenFromTheUserAndThenComesWithTheAdvice() {
        air.write("main.c", "int main() {\n  bad_call();\n}\n");
        air.check("{}");
        String id = propose("debug_experience", "Include the header first.");
        assertThatThrownBy(() -> command("memory promote", "id", id)).hasMessageContaining("its verified fix");

        modelEdits("bad_call", "good");
        run();
        assertThat(command("memory promote", "id", id).path("target_ref").asText())
                .isEqualTo("learned-memory.db#" + id);

        air.write("main.c", "bad_call();\n");
        assertThat(air.check("{}").at("/notes/0").asText()).endsWith("Lesson: Include the header first.");
        assertThat(search("HEADER incl")).containsExactly(id);
    }

    @Test
    void evidenceThatAirDidNotRecordIsRefused() {
        assertThatThrownBy(() -> propose("toolchain_rule", RULE, "evidence_refs", List.of("evi_made_up")))
                .hasMessageContaining("evi_made_up is neither");
        assertThat(listed("id")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"default", "high", "read-only"})
    void aToolCallWritesNoRuleUnasked(String profile) {
        restart(host().permissions(profile));
        String id = propose("project_rule", RULE);

        assertThat(air.call("memory.promote", json("id", id, "confirmed", true)).status())
                .isEqualTo(ToolResult.Status.DENIED);
        assertThat(air.projectRoot().resolve(".air/shared/rules")).doesNotExist();
    }

    @Test
    void aModelCanProposeButNotPromote() {
        restart(host().consenting());
        model.then(Turn.call("memory_propose", json("memory_type", "project_rule", "summary", RULE)))
                .then(request -> Turn.call(
                        "memory_promote",
                        json(
                                "confirmed",
                                true,
                                "id",
                                request.results().get(0).text().replaceAll("(?s).*(mem_\\w+).*", "$1"))));

        run();

        assertThat(listed("status")).containsExactly("candidate");
    }

    @Test
    void aSkillIsShownAskedAboutLeftUntrustedAndRolledBack() {
        Path file = air.write(".air/shared/skills/release/SKILL.md", SKILL + "\r\n");
        String id = propose("skill_update", "Sign tags", "content", SKILL.replace("Tag it.", "Sign the tag."));
        assertThat(show(id).path("diff").asText()).contains("-Tag it.\n+Sign the tag.");
        assertThatThrownBy(() -> command("memory promote", "id", id)).hasMessageContaining("needs your approval");

        restart(host().consenting());
        assertThat(command("memory promote", "id", id).path("text").asText()).contains("air trust");
        assertThat(file).content().endsWith("Sign the tag.\n");
        assertThat(command("skill list").findValuesAsText("state")).containsExactly("untrusted");

        command("memory archive", "id", id);
        assertThat(file).content().isEqualTo(SKILL + "\r\n");
    }

    @Test
    void aSkillNeedsAWholeFileWithAPlainName() {
        assertThatThrownBy(
                        () -> propose("skill_update", "Up", "content", SKILL.replace("name: release", "name: ../up")))
                .hasMessageContaining("lower-case letters");
        assertRefused(propose("skill_update", "The release skill is out of date"), "a whole SKILL.md");
    }

    @Test
    void theCuratorJoinsRepeatsAndTheirEvidenceAndTouchesNoFile() {
        String kept = propose("project_rule", RULE, "evidence_refs", List.of(fix("bad_one")));
        String repeat = propose("project_rule", "never  THROW", "evidence_refs", List.of(fix("bad_two")));
        String opposite = propose("project_rule", "Throw.");
        Path rule = air.write(".air/shared/rules/tabs.md", "Use tabs.\r\n");
        String known = propose("toolchain_rule", "Use tabs");
        command("memory archive", "id", propose("project_rule", "Use goto."));
        String refused = propose("project_rule", "Use goto.");

        assertThat(air.call("memory.curate", "{}").orElseThrow().path("archived"))
                .extracting(JsonNode::asText)
                .containsExactly(repeat, known, refused);

        assertThat(List.of(status(kept), status(opposite))).containsOnly("candidate");
        assertThat(show(kept).has("needs")).as("two fixes now back it").isFalse();
        assertThat(rule).content().isEqualTo("Use tabs.\r\n");
        assertThat(air.call("memory.curate", "{}").orElseThrow().path("archived"))
                .isEmpty();
    }

    private void assertRefused(String id, String need) {
        assertThatThrownBy(air.call("memory.promote", json("id", id))::orElseThrow)
                .hasMessageContaining(need);
        assertThat(status(id)).isEqualTo("candidate");
    }
}
