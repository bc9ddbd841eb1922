package kafkalab.console.consume;

import java.io.FileDescriptor;
import java.io.IOException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.file.Files;
import java.nio.file.Path;
import jdk.nio.Channels;

/** Finds out, without writing, that {@code | head} has gone: on a quiet topic no write would ever fail. */
final class Pipe {
    private static final int FILE_TYPE = 0xF000;
    private static final int FIFO = 0x1000;

    private Pipe() {}

    static boolean isStdout() {
        try {
            return ((int) Files.getAttribute(Path.of("/dev/stdout"), "unix:mode") & FILE_TYPE) == FIFO;
        } catch (IOException | UnsupportedOperationException notUnix) {
            return false;
        }
    }

    /** The writing end of a pipe never has anything to read, so it is selected only once it is broken. */
    static boolean isBroken() {
        if (!isStdout()) {
            return false;
        }
        var stdout = Channels.readWriteSelectableChannel(FileDescriptor.out, new Channels.SelectableChannelCloser() {
            @Override
            public void implCloseChannel(SelectableChannel channel) {}

            @Override
            public void implReleaseChannel(SelectableChannel channel) {}
        });
        try {
            try (var selector = Selector.open()) {
                stdout.configureBlocking(false).register(selector, SelectionKey.OP_READ);
                return selector.selectNow() > 0;
            } finally {
                stdout.configureBlocking(true);
            }
        } catch (IOException e) {
            return false;
        }
    }
}
