package air.files.backups;

/** A file that went from one path to another. Both are keys. */
public record Rename(String from, String to) {
    public Rename reversed() {
        return new Rename(/* from= */ to, /* to= */ from);
    }
}
