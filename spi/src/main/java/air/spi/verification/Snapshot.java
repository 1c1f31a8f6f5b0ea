package air.spi.verification;

import java.util.SortedMap;

/** The content of the working root at one moment: the files that git does not ignore, less build folders. */
public interface Snapshot {

    /** Equal exactly for equal content. Evidence of a verification names it. */
    String fingerprint();

    /** For each file, by its path under the root, a text that changes with its content. */
    SortedMap<String, String> hashes();
}
