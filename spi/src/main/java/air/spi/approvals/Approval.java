package air.spi.approvals;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;

/** A call that was put to the user. */
public interface Approval {

    /** Its id, which is that of the call if the call had one. */
    String id();

    /** The tool's name. */
    String tool();

    /** The tool's input. */
    JsonNode input();

    /** The unified diff of what it would write, if the tool could tell. */
    Optional<String> diff();

    /** Why it must be asked about, in a sentence. */
    String reason();

    /** One of {@code low}, {@code medium}, {@code high} and {@code critical}. */
    String riskLevel();

    /** Where it stands now, whichever process answers it. */
    Status status();

    /** Where an approval stands. */
    enum Status {
        /** There is no verdict. */
        WAITING,
        /** The verdict was yes. */
        APPROVED,
        /** The verdict was no. */
        DENIED
    }
}
