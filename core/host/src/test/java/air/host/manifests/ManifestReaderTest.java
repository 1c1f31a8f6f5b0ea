package air.host.manifests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import air.host.json.Json;
import air.host.json.JsonSchema;
import air.host.json.SchemaDocuments;
import air.host.json.Violation;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ManifestReaderTest {
    private static final String HEADER = "id: a\nversion: 1.0.0\nspi: '1.0'\ndescription: For a test.\n";

    private static final String WHOLE = HEADER + """
            depends_on: {files: '>=0.1.0'}
            programs:
              - {name: grep, check: [grep, --version], version: '>=3', risk: read_only, install: {apt: grep}}
            config_schema: {properties: {deep: {properties: {flags: {type: array}}}, colour: {variable: COLOUR}}}
            events:
              - {type: a.found, persistence: durable, schema: {x-note: 1, properties: {error: {$ref: 'air:error'}}}}
            tools:
              - name: a.scan
                description: Scans.
                input_schema: {type: object, required: [path], properties: {path: {type: string, pattern: '.'}}}
                permissions: {read_paths: [path], execute: true}
                command: [grep, '{{config.deep.flags}}', '{{.Name}}', '\\{{end}}', '{{path}}']
                timeout: 5m
            verifiers:
              - {tool: a.scan, kind: test, when_exists: ['*.md'], input: {path: .}}
            commands:
              - {name: a scan, tool: a.scan, arguments: [path]}
            command_groups: {a: Scan things.}
            """;

    @Test
    void reportsEveryMistakeOnceWhereItStandsInAFileAsPeopleSaveIt() throws IOException {
        String manifest = "\uFEFF" + """
                id: a
                version: 1.0.0
                spi: 1.0
                descripton: For a test.

                events:
                  - type: a.found
                    persistence: durabel
                    schema: found.json
                tols:
                  - name: a.scan
                    description: Scans.
                    input_shema:
                      propertis:
                        path: {type: strng}
                    permissions: {read_paths: [pth]}
                    command: [grep, "{{paht}}"]
                verifiers:
                  - {tool: a.scn, kind: lint, when_exists: ["*"]}
                """.replace("\n", "\r\n");
        String schema = "{\n  \"type\": \"object\",\n  \"requried\": [\"file\"]\n}";

        assertThat(mistakes(Map.of("capability.yaml", manifest, "found.json", schema)))
                .containsExactly(
                        "capability.yaml:3:6: spi must be text; add quotes: \"1.0\"",
                        "capability.yaml:4:1: unknown key descripton; did you mean description?",
                        "capability.yaml:8:18: persistence cannot be \"durabel\"; did you mean durable?",
                        "capability.yaml:10:1: unknown key tols; did you mean tools?",
                        "capability.yaml:13:5: unknown key input_shema; did you mean input_schema?",
                        "capability.yaml:14:7: unknown keyword propertis; did you mean properties?",
                        "capability.yaml:15:22: there is no type strng; did you mean string?",
                        "capability.yaml:16:32: the input_schema of a.scan has no property pth; did you mean path?",
                        "capability.yaml:17:21: {{paht}} is no property of the input_schema; did you mean path?",
                        "capability.yaml:19:12: this manifest declares no tool a.scn; did you mean a.scan?",
                        "found.json:3:3: unknown keyword requried; did you mean required?");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            '>=0.1.0'        | newest                  | 5  | "newest" is no version range
            '>=3'            | '>= three'              | 7  | is no version range
            '>=3'            | >=3                     | 7  | put quotes around a value
            {files:          | {Files:                 | 5  | Files cannot be a key here; use a-z
            version: 1.0.0   | version: 1.0            | 2  | write three numbers, such as 1.0.0
            version: 1.0.0   | version: 1.0.0-a..b     | 2  | is no semantic version
            name: grep,      | name: '*',              | 7  | name one program
            name: grep,      | name: grep, aliases: ['*'],      | 7 | two or more plain characters
            name: grep,      | name: grep, aliases: [eg*, 'g?*'], | 7 | cannot be "g?*"
            name: grep,      | name: grep, aliases: [./*],      | 7 | two or more plain characters
            --version]       | '{{data_dir}}']         | 7  | only {{capability_dir}} may stand
            apt: grep        | apt: -y grep            | 7  | name one package
            apt: grep        | atp: grep               | 7  | did you mean apt?
            read_only        | harmless                | 7  | choose from read_only, toolchain, other
            {name: grep,     | {                       | 7  | an item of programs lacks the key name
            variable         | varaible                | 8  | did you mean variable?
            x-note: 1        | needs_trust: true       | 10 | only in config_schema
            x-note: 1        | required: true          | 10 | required must be a list
            x-note: 1        | prefixItems: []         | 10 | not a keyword of JSON Schema draft 7
            air:error        | air:eror                | 10 | did you mean air:error?
            air:error        | #/definitions/error     | 10 | there is no definition error
            air:error        | air:diagnostic          | 10 | an event's schema must not change
            air:error        | other.json              | 10 | nothing is fetched
            type: a.found    | type: b.found           | 10 | outside its namespaces [a]
            Scans.           | ''                      | 13 | description cannot be empty
            pattern: '.'     | pattern: '(?=a)'        | 14 | syntax of RE2
            execute: true    | execute: false          | 15 | execute cannot be false
            execute: true    | execute: yes            | 15 | execute must be true or false
            deep.flags}}     | deep.flag}}             | 16 | did you mean config.deep.flags?
            '{{path}}'       | '{{capabilty_dir}}'     | 16 | did you mean capability_dir?
            '{{path}}'       | {{path}}                | 16 | put quotes around a value
            '{{path}}'       | 5                       | 16 | an item of command must be text; add quotes: "5"
            [grep, '{{config | [sh, -ec, '{{config     | 16 | 'echo "$1"', sh, "{{config.deep.flags}}"]
            [grep, '{{config | [env, bash, -o, pipefail, -c, '{{config | 16 | stands in a shell's script
            timeout: 5m      | timeout: 5 min          | 17 | 500ms, 30s, 5m or 2h
            timeout: 5m      | output_schema: {}       | 17 | only with output: json
            timeout: 5m      | output: verification    | 17 | text or json
            input: {path: .} | input: {}               | 19 | input lacks the key path
            input: {path: .} | input: {path: [.]}      | 19 | path must be text
            '*.md'           | '[a'                    | 19 | is not a glob
            '*.md'           | [a, '![b']              | 19 | is not a glob
            '*.md'           | []                      | 19 | must be a glob
            tool: a.scan, arguments: [path] | example: a | 21 | a scan has no tool or chain, so it would need an entry class
            {a: Scan         | {b: Scan                | 22 | no command begins with b
            arguments: [path] | description: One, two. | 21 | text with a comma needs quotes
            """)
    void oneSlipGivesOneMistakeInPlainWords(String right, String wrong, int line, String words) throws IOException {
        assertThat(WHOLE).containsOnlyOnce(right);

        assertThat(mistakes(Map.of("capability.yaml", WHOLE.replace(right, wrong))))
                .singleElement()
                .asString()
                .startsWith("capability.yaml:" + line + ":")
                .contains(words);
    }

    @Test
    void aSettingThatSteersACommandNeedsTrust() throws IOException {
        JsonNode settings = read(Map.of("capability.yaml", WHOLE)).at("/config_schema/properties");

        assertThat(settings.at("/deep/properties/flags/needs_trust").asBoolean())
                .isTrue();
        assertThat(settings.findValues("needs_trust")).hasSize(1);
    }

    @Test
    void mergesAListOfSchemasAndLeavesTheFileToItsOtherUsers() throws IOException {
        JsonNode manifest = read(
                Map.of("common.json", "{\"properties\": {\"x\": {\"type\": \"string\"}}}", "capability.yaml", """
                id: a
                version: 1.0.0
                spi: "1.0"
                description: For a test.
                config_schema: [common.json, {properties: {x: {needs_trust: true}, z: {}}}]
                tools: [{name: a.scan, description: Scans., command: [ls], input_schema: common.json}]
                """));

        assertThat(manifest.at("/config_schema/properties"))
                .hasToString("{\"x\":{\"type\":\"string\",\"needs_trust\":true},\"z\":{}}");
        assertThat(manifest.at("/tools/0/input_schema/properties")).hasToString("{\"x\":{\"type\":\"string\"}}");
    }

    @Test
    void aValueOfAnyTypeAnywhereIsReadOrReported() throws IOException {
        JsonNode sound = read(Map.of("capability.yaml", WHOLE));
        int refused = 0;
        for (String pointer : pointersIn(sound, "")) {
            for (String odd : List.of("null", "\"\"", "[7]", "{\"k\":[]}")) {
                JsonNode changed = sound.deepCopy();
                int slash = pointer.lastIndexOf('/');
                if (changed.at(pointer.substring(0, slash)) instanceof ObjectNode holder) {
                    holder.set(pointer.substring(slash + 1), Json.valueOrText(odd));
                    refused += mistakes(Map.of("capability.json", Json.write(changed)))
                                    .isEmpty()
                            ? 0
                            : 1;
                }
            }
        }
        assertThat(refused).isGreaterThan(100);
    }

    @Test
    void anEmptyOrMalformedFileIsOneMistake() throws IOException {
        assertThat(mistakes(Map.of("capability.yaml", "")))
                .containsExactly("capability.yaml:1:1: the file is empty, but must be keys with values");
        assertThat(mistakes(Map.of("capability.json", "{\n\"id\": \"a\",\n}")))
                .singleElement()
                .asString()
                .startsWith("capability.json:3:");
    }

    @Test
    void aLaterSpiIsAllThatIsSaidOfAManifestWithItsKeys() throws IOException {
        assertThat(mistakes(Map.of("capability.yaml", HEADER.replace("'1.0'", "'1.1'") + "widgets: []")))
                .containsExactly("capability.yaml:3:6: it needs SPI 1.1, and this Air offers 1.0");
    }

    @ParameterizedTest
    @CsvSource({"'hooks:~_ - due', 6:1", "'entry:_a.B', 5:7", "'hooks:~  -_due', 6:4"})
    void aNoBreakSpaceIsNamedWhereYamlWantsASpace(String lines, String place) throws IOException {
        assertThat(mistakes(Map.of(
                        "capability.yaml", HEADER + lines.replace('~', '\n').replace('_', '\u00a0'))))
                .singleElement()
                .asString()
                .startsWith("capability.yaml:" + place + ": this is a no-break space");
        assertThat(mistakes(Map.of("capability.yaml", HEADER.replace("a test", "a\u00a0test"))))
                .isEmpty();
    }

    @Test
    void thePublishedSchemaExplainsEveryKey() {
        assertThat(SchemaDocuments.parts(ManifestReader.schema().document()))
                .allSatisfy((pointer, part) -> assertThat(part.path("properties"))
                        .as(pointer)
                        .allMatch(property -> property.has("description")));
    }

    @Test
    void anySchemaSuggestsAKey() {
        var schema =
                JsonSchema.of(Json.valueOrText("{\"additionalProperties\": false, \"properties\": {\"jobs\": {}}}"));

        assertThat(Violation.describe(schema.check(Json.object().put("jbos", 1), "$")))
                .contains("[jbos]", "did you mean jobs?");
    }

    private static List<String> pointersIn(JsonNode node, String at) {
        var pointers = new ArrayList<String>();
        node.forEachEntry((key, value) -> {
            pointers.add(at + "/" + key);
            if (!key.equals("error")) {
                pointers.addAll(pointersIn(value, at + "/" + key));
            }
        });
        if (node.isArray() && !node.isEmpty()) {
            pointers.addAll(pointersIn(node.path(0), at + "/0"));
        }
        return pointers;
    }

    private static JsonNode read(Map<String, String> files) throws IOException {
        return ManifestReader.read(name ->
                Optional.ofNullable(files.get(name)).map(text -> new ByteArrayInputStream(text.getBytes(UTF_8))));
    }

    private static List<String> mistakes(Map<String, String> files) throws IOException {
        try {
            assertThat(Manifest.from(read(files)).id()).isEqualTo("a");
            return List.of();
        } catch (InvalidManifest e) {
            return e.getMessage().lines().toList();
        }
    }
}
