package kafkalab.client.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Tells the two ways apart in which a write to stdout fails: a reader that has left, and a real fault. */
public final class Stdout {
    private static final int FILE_TYPE = 0xF000;
    private static final int FIFO = 0x1000;
    private static final int SOCKET = 0xC000;

    /** Whoever was reading has had enough, as {@code head} does. The command ends quietly, with exit code 0. */
    public static final class Closed extends LabException {
        public Closed() {
            super("The output's reader has left.", "What was not written was not committed.");
        }
    }

    private Stdout() {}

    public static boolean isPipe() {
        return fileType() == FIFO;
    }

    /** What to throw for a failed write. */
    public static LabException failure(IOException e) {
        // Some shells build their pipes from sockets. Windows has no file type to ask for.
        boolean onWindowsPipe =
                File.separatorChar == '\\' && String.valueOf(e.getMessage()).contains("pipe");
        return isPipe() || fileType() == SOCKET || onWindowsPipe
                ? new Closed()
                : new LabException(
                        "Cannot write the output: " + e.getMessage() + ".",
                        "Free some space, or send it elsewhere. What was not written was not committed.");
    }

    /** Empty if all that was given to System.out is written. It hides the cause, so this tries once more. */
    static Optional<LabException> failure() {
        if (!System.out.checkError()) {
            return Optional.empty();
        }
        try {
            new FileOutputStream(FileDescriptor.out)
                    .write(System.lineSeparator().getBytes(UTF_8));
            return Optional.of(failure(new IOException("a part of it is missing")));
        } catch (IOException e) {
            return Optional.of(failure(e));
        }
    }

    private static int fileType() {
        try {
            return (int) Files.getAttribute(Path.of("/dev/stdout"), "unix:mode") & FILE_TYPE;
        } catch (IOException | UnsupportedOperationException notUnix) {
            return 0;
        }
    }
}
