package dev.tenon.core.exec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class PipelineTest {
    private static void run(int pieces, BiConsumer<Integer, Pipeline.Turn> work) {
        AtomicInteger next = new AtomicInteger();
        Pipeline.run(6, () -> new Pipeline.Worker() {
            private int piece;

            @Override
            public boolean fetch() {
                piece = next.getAndIncrement();
                return piece < pieces;
            }

            @Override
            public void process(Pipeline.Turn turn) {
                work.accept(piece, turn);
            }
        });
    }

    @Test
    void bothOrderedStepsRunInOrder() {
        List<Integer> numbered = new ArrayList<>();
        List<Integer> committed = new ArrayList<>();
        run(5_000, (piece, turn) -> {
            turn.number(() -> numbered.add(piece));
            turn.await();
            committed.add(piece);
        });
        assertThat(numbered)
                .isEqualTo(committed)
                .isEqualTo(IntStream.range(0, 5_000).boxed().toList());
    }

    @Test
    void theEarliestPiecesErrorWinsThoughALaterOneFailsFirst() {
        CompletableFuture<Void> laterFailed = new CompletableFuture<>();
        List<Integer> committed = new ArrayList<>();
        assertThatThrownBy(() -> run(100, (piece, turn) -> {
                    if (piece == 12) {
                        laterFailed.complete(null);
                        throw new IllegalStateException("later");
                    } else if (piece == 10) {
                        laterFailed.join();
                        throw new IllegalStateException("earlier");
                    }
                    turn.await();
                    committed.add(piece);
                }))
                .hasMessage("earlier");
        assertThat(committed).isEqualTo(IntStream.range(0, 10).boxed().toList());
    }
}
