package air.host.shell;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A command's words, read by the conventions that Unix programs share. */
record Arguments(List<Argument> words) {

    /** The program as it was typed. */
    Argument program() {
        return words.get(0);
    }

    /** The program without its folder. */
    String name() {
        return program().text().substring(program().text().lastIndexOf('/') + 1);
    }

    List<Argument> rest() {
        return words.subList(1, words.size());
    }

    List<String> texts() {
        return words.stream().map(Argument::text).toList();
    }

    /** Whether any argument matches a regular expression. */
    boolean has(String pattern) {
        Pattern compiled = Pattern.compile(pattern, Pattern.DOTALL);
        return rest().stream().anyMatch(word -> compiled.matcher(word.text()).matches());
    }

    /** Whether one of the letters stands as an option, alone or among others, or a long option does. */
    boolean hasFlag(String letters, String longOptions) {
        return has("-[A-Za-z0-9]*[" + letters + "].*|--(" + longOptions + ")(=.*)?");
    }

    /** Whether some argument could turn out to be any option. */
    boolean isOpen() {
        return rest().stream()
                .anyMatch(word ->
                        !word.known() && word.among() == null && !word.text().matches("(?s)[\\w/].*"));
    }

    /** The arguments that are neither options nor the values of the given ones. */
    List<Argument> operands(String... valued) {
        var operands = new ArrayList<Argument>();
        for (Iterator<Argument> remaining = rest().iterator(); remaining.hasNext(); ) {
            Argument word = remaining.next();
            if (word.text().equals("--")) {
                remaining.forEachRemaining(operands::add);
            } else if (!word.isOption()) {
                operands.add(word);
            } else if (isAmong(word, valued) && remaining.hasNext()) {
                remaining.next();
            }
        }
        return operands;
    }

    /** The values of options, written as {@code -o x}, {@code -ox}, {@code --out x} or {@code --out=x}. */
    List<Argument> valuesOf(String... options) {
        var values = new ArrayList<Argument>();
        for (int i = 1; i < words.size(); i++) {
            Argument word = words.get(i);
            for (String option : options) {
                String joined = option.startsWith("--") ? option + "=" : option;
                if (word.text().equals(option) && i + 1 < words.size()) {
                    values.add(words.get(i + 1));
                } else if (word.text().startsWith(joined) && word.text().length() > joined.length()) {
                    values.add(word.from(joined.length()));
                }
            }
        }
        return values;
    }

    /** The words that follow the options that match a regular expression, or stand after their equals sign. */
    List<Argument> following(String option) {
        var values = new ArrayList<Argument>();
        for (int i = 1; i < words.size(); i++) {
            String text = words.get(i).text();
            int equals = text.indexOf('=');
            if (equals > 0 && text.substring(0, equals).matches(option)) {
                values.add(words.get(i).from(equals + 1));
            } else if (text.matches(option)
                    && i + 1 < words.size()
                    && !words.get(i + 1).isOption()) {
                values.add(words.get(i + 1));
            }
        }
        return values;
    }

    /** What follows the leading options, of which the given ones take a value. */
    List<Argument> afterOptions(String... valued) {
        int index = 1;
        while (index < words.size()
                && words.get(index).isOption()
                && !words.get(index - 1).text().equals("--")) {
            index += isAmong(words.get(index), valued) ? 2 : 1;
        }
        return words.subList(Math.min(index, words.size()), words.size());
    }

    /** The program with those leading options. */
    Arguments before(List<Argument> remainder) {
        return new Arguments(words.subList(0, words.size() - remainder.size()));
    }

    static List<Argument> skip(int count, List<Argument> words) {
        return words.subList(Math.min(count, words.size()), words.size());
    }

    private static boolean isAmong(Argument word, String[] patterns) {
        return Stream.of(patterns).anyMatch(word.text()::matches);
    }
}
