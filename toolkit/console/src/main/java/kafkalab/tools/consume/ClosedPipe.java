package kafkalab.tools.consume;

import java.io.FileDescriptor;
import java.io.IOException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import jdk.nio.Channels;
import kafkalab.client.cli.Stdout;

/** Finds out, without writing, that {@code | head} has gone: on a quiet topic no write would ever fail. */
final class ClosedPipe {
    private ClosedPipe() {}

    /** The writing end of a pipe never has anything to read, so it is selected only once it is broken. */
    static boolean isBroken() {
        if (!Stdout.isPipe()) {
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
