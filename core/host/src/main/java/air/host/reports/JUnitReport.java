package air.host.reports;

import static java.util.Objects.requireNonNullElse;

import air.host.json.Violation;
import air.spi.verification.Outcome;
import air.spi.verification.TestResult;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.Consumer;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Reads JUnit XML, as pytest, Surefire, CTest and their like write it, without holding a whole file. */
public final class JUnitReport {

    private static final int MOST_OUTPUT = 2000;
    private static final int CHUNK = 8192;

    private final XMLStreamReader xml;

    private JUnitReport(XMLStreamReader xml) {
        this.xml = xml;
    }

    /** Gives each test case. Among other reports, as in a folder of them, XML of another kind is passed over. */
    public static void read(Path file, boolean amongOthers, Consumer<TestResult> tests)
            throws IOException, MalformedReport {
        try (InputStream in = Files.newInputStream(file)) {
            var report = new JUnitReport(factory().createXMLStreamReader(in));
            String root = report.root();
            if (Set.of("testsuites", "testsuite").contains(root)) {
                report.readCases(tests);
            } else if (!amongOthers) {
                throw new MalformedReport(
                        "is no JUnit report: it begins with <" + Violation.abbreviate(root) + ">", null);
            }
        } catch (XMLStreamException e) {
            String place =
                    e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNumber();
            String why = String.valueOf(e.getMessage()).replaceFirst("(?s)^ParseError.*?Message: ", "");
            throw new MalformedReport("is not well-formed XML" + place + ": " + Violation.abbreviate(why), e);
        }
    }

    private static XMLInputFactory factory() {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
        factory.setProperty("jdk.xml.cdataChunkSize", CHUNK);
        // Later JDKs count each &lt; against these, and without a DTD no entity can grow.
        factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
        factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
        return factory;
    }

    private String root() throws XMLStreamException, MalformedReport {
        while (xml.next() != XMLStreamConstants.START_ELEMENT) {
            if (xml.getEventType() == XMLStreamConstants.DTD) {
                throw new MalformedReport("has a DOCTYPE, which Air does not read", null);
            }
        }
        return xml.getLocalName();
    }

    private void readCases(Consumer<TestResult> tests) throws XMLStreamException {
        while (xml.hasNext()) {
            if (xml.next() == XMLStreamConstants.START_ELEMENT
                    && xml.getLocalName().equals("testcase")) {
                tests.accept(readCase());
            }
        }
    }

    private TestResult readCase() throws XMLStreamException {
        String name = name();
        Long millis = millis();
        Outcome outcome = switch (attribute("status")) {
            case "disabled", "notrun", "skipped" -> Outcome.SKIPPED;
            case "fail", "failed" -> Outcome.FAILED;
            default -> Outcome.PASSED;
        };
        String reason = "";
        String details = "";
        String printed = "";
        while (xml.next() != XMLStreamConstants.END_ELEMENT) {
            if (!xml.isStartElement()) {
                continue;
            }
            String element = xml.getLocalName();
            String message = attribute("message").isBlank() ? attribute("type") : attribute("message");
            String text = text();
            if (element.equals("failure") || element.equals("error")) {
                if (outcome != Outcome.FAILED || reason.isEmpty()) {
                    reason = firstLine(message.isBlank() ? text : message);
                    details = text;
                }
                outcome = Outcome.FAILED;
            } else if (element.equals("skipped") && outcome != Outcome.FAILED) {
                outcome = Outcome.SKIPPED;
                reason = firstLine(message.isBlank() ? text : message);
            } else if (element.startsWith("system-") && printed.isEmpty()) {
                printed = text;
            }
        }
        String output = details.isEmpty() ? printed : details;
        return new TestResult(name, outcome, millis, orNull(reason), outcome == Outcome.FAILED ? orNull(output) : null);
    }

    private String name() {
        String group = attribute("classname");
        String name = attribute("name");
        return Violation.abbreviate(group.isEmpty() || group.equals(name) ? name : group + "." + name);
    }

    private @Nullable Long millis() {
        try {
            return Math.round(Double.parseDouble(attribute("time").replaceAll(",(?=.*\\.)", "")) * 1000);
        } catch (NumberFormatException e) {
            return null;
        }
    }

    /** Passes the current element, and gives the start of the text in it. */
    private String text() throws XMLStreamException {
        var text = new StringBuilder();
        for (int depth = 1; depth > 0; ) {
            switch (xml.next()) {
                case XMLStreamConstants.START_ELEMENT -> depth++;
                case XMLStreamConstants.END_ELEMENT -> depth--;
                case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA -> {
                    if (text.length() < MOST_OUTPUT) {
                        text.append(xml.getText());
                    }
                }
                default -> {}
            }
        }
        return text.substring(0, Math.min(text.length(), MOST_OUTPUT)).strip();
    }

    private String attribute(String name) {
        return requireNonNullElse(xml.getAttributeValue(null, name), "");
    }

    private static String firstLine(String text) {
        return Violation.abbreviate(text.strip().lines().findFirst().orElse(""));
    }

    private static @Nullable String orNull(String text) {
        return text.isEmpty() ? null : text;
    }
}
