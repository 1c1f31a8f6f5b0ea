package air.spi;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** A file of YAML or JSON that a person wrote, read as Air reads manifests. */
public interface Document {

    /** Its value; a missing node if it is empty. */
    JsonNode json();

    /** A mistake at the file, line and column of a JSON pointer. */
    Mistake mistakeAt(String pointer, String message);

    /** Each way in which it breaks a JSON Schema of draft 7, with its place and perhaps a suggestion. */
    List<Mistake> check(JsonNode schema);
}
