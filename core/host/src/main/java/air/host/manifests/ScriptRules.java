package air.host.manifests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import air.host.json.Violation;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Holds the programs and scripts that a manifest names in its own folder against what is there. */
record ScriptRules(Spot manifest, ManifestReader.Folder folder) {

    private static final String OWN = "\\{\\{ *" + CommandTemplate.CAPABILITY_DIR + " *}}/";
    private static final Pattern WORD = Pattern.compile(OWN + "([^{*?\\x00]+)");
    private static final Pattern START_OF_SCRIPT = Pattern.compile("(?s)[\"']?" + OWN + "([\\w./-]+)[\"']?(\\s.*)?");
    private static final Pattern BARE_SCRIPT =
            Pattern.compile("(?:\\./)?((?:[\\w-]+/)*[\\w.-]+\\.(?:sh|bash|py|js|mjs|ts|rb|pl|lua|php|awk|cmake))");
    private static final int MOST_BYTES_READ = 1 << 16;

    void check() throws IOException {
        for (Spot tool : manifest.get("tools").items()) {
            checkCommand(tool.get("command").items());
        }
        for (Spot program : manifest.get("programs").items()) {
            checkCommand(program.get("check").items());
        }
    }

    /** Looks at the program, and past its options at what it is given to run. Later words may mean anything. */
    private void checkCommand(List<Spot> words) throws IOException {
        var template = new CommandTemplate(words.stream().map(Spot::text).toList());
        boolean byShell = false;
        for (int i = 0; i < words.size(); i++) {
            String word = words.get(i).text();
            Matcher own = (template.isScript(i) ? START_OF_SCRIPT : WORD).matcher(word);
            if (own.matches()) {
                checkFile(words.get(i), own.group(1), i == 0 || template.isScript(i), byShell);
                return;
            }
            Matcher bare = BARE_SCRIPT.matcher(word);
            if (bare.matches() && isBesideManifest(bare.group(1))) {
                words.get(i)
                        .report(
                                "%s lies beside the manifest, but the command runs in another folder; write \"{{%s}}/%s\""
                                        .formatted(word, CommandTemplate.CAPABILITY_DIR, bare.group(1)));
                return;
            }
            byShell |= CommandTemplate.isShell(word);
            if (i > 0 && !word.startsWith("-") && !CommandTemplate.isShell(word)) {
                return;
            }
        }
    }

    private boolean isBesideManifest(String name) throws IOException {
        Optional<InputStream> content = folder.open(name);
        if (content.isPresent()) {
            content.get().close();
        }
        return content.isPresent();
    }

    private void checkFile(Spot word, String written, boolean isProgram, boolean byShell) throws IOException {
        String name = Path.of(".", written).normalize().toString();
        Optional<InputStream> content = folder.open(name);
        if (content.isEmpty()) {
            if (isProgram || !folder.hasFolder(name)) {
                word.report("the file " + Violation.abbreviate(written) + " is missing beside the manifest");
            }
            return;
        }
        try (InputStream in = content.get()) {
            String start = new String(in.readNBytes(MOST_BYTES_READ), ISO_8859_1);
            if (isProgram ? start.matches("(?s)#![^\n]*\r\n.*") : byShell && start.contains("\r\n")) {
                word.report(
                        "the script " + written
                                + " has Windows line ends (CRLF), whose CR would become a part of its commands; save it with LF");
            }
        }
    }
}
