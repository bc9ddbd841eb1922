package kafkalab.client.cli;

import java.io.File;

/** How a command is written for the user's shell. The lab's own texts say {@code ./lab}, and get spelled here. */
public enum Shell {
    POSIX("./lab "),
    /** Both cmd and PowerShell, since lab.cmd cannot tell which of them started it. */
    WINDOWS(".\\lab ");

    /** Git Bash sets MSYSTEM. */
    public static final Shell USERS = File.separatorChar == '\\' && System.getenv("MSYSTEM") == null ? WINDOWS : POSIX;

    /** Both Windows shells refuse a line with this in it, so it cannot be run by mistake. */
    private static final String FILL_IN = "<fill-in>";

    private final String lab;

    Shell(String lab) {
        this.lab = lab;
    }

    public String spelled(String text) {
        return this == POSIX ? text : text.replace(POSIX.lab, lab);
    }

    /** Keeps it one word, and mere text. A whole command to paste comes from {@code PasteCommand}. */
    public String quoted(String word) {
        if (this == POSIX) {
            return word.matches("[\\w.:,/-][\\w.:,/=-]*") ? word : "'" + word.replace("'", "'\\''") + "'";
        } else if (word.matches("(--)?\\w[\\w.:/\\\\-]*")) {
            return word;
        }
        // No quoting keeps the likes of $, % and & as text in both shells. A last backslash would escape the quote.
        return word.matches("[\\p{L}\\p{N} _.:,;/\\\\=@+#~'()\\[\\]-]+(?<!\\\\)") ? '"' + word + '"' : FILL_IN;
    }
}
