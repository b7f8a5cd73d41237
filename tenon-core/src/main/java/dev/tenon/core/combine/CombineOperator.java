package dev.tenon.core.combine;

import dev.tenon.core.exec.Copy;
import dev.tenon.core.exec.Execution;
import dev.tenon.core.exec.Pipeline;
import dev.tenon.core.exec.Port;
import dev.tenon.core.table.Field;
import dev.tenon.core.table.Schema;
import dev.tenon.core.table.Sink;
import dev.tenon.core.table.Source;
import dev.tenon.core.table.UniqueNames;
import dev.tenon.core.text.Phrases;
import dev.tenon.result.ErrorCode;
import dev.tenon.result.TenonException;
import dev.tenon.spec.CombineSpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Puts the rows of several inputs side by side. Each step is the longest run that lies in one piece of every input. */
public final class CombineOperator {
    private final CombineSpec spec;
    private final List<Source> inputs;
    private final List<RowQueue> queues = new ArrayList<>();

    private CombineOperator(CombineSpec spec, List<Source> inputs, Execution execution) {
        this.spec = spec;
        this.inputs = inputs;
        for (Source input : inputs) {
            queues.add(new RowQueue(input, execution.threads() + 1));
        }
    }

    /** All the columns. A repeated name gets {@code _2}, then {@code _3}. */
    public static Schema schema(List<Source> inputs) {
        UniqueNames generated = new UniqueNames(inputs.stream()
                .flatMap(input -> input.schema().names().stream())
                .toList());
        Set<String> seen = new HashSet<>();
        List<Field> fields = new ArrayList<>();
        for (Source input : inputs) {
            for (Field field : input.schema().fields()) {
                fields.add(seen.add(field.name()) ? field : field.named(generated.claim(field.name())));
            }
        }
        return new Schema("the output", fields);
    }

    /** Returns the row count of each input. */
    public static List<Long> run(CombineSpec spec, List<Source> inputs, Sink sink, Execution execution) {
        if (inputs.size() == 1) {
            return List.of(Copy.rows(inputs.get(0)::newReader, sink, execution));
        }
        CombineOperator operator = new CombineOperator(spec, inputs, execution);
        execution.run(() -> operator.new Zipper(sink));
        return operator.queues.stream().map(RowQueue::takenRows).toList();
    }

    private TenonException shortInput(int shorter, int longer) {
        return new TenonException(
                ErrorCode.SHORT_INPUT,
                inputs.get(shorter).schema().table() + " ends after "
                        + Phrases.count(queues.get(shorter).takenRows(), "row") + ", but "
                        + inputs.get(longer).schema().table()
                        + " goes on. To go on with nulls for its fields: --allow-incomplete");
    }

    private final class Zipper implements Pipeline.Worker {
        private final Port port;
        private final ZippedBatch rows = new ZippedBatch(
                inputs.stream().mapToInt(input -> input.schema().size()).toArray());
        private final List<Runnable> releases = new ArrayList<>();

        Zipper(Sink sink) {
            port = new Port(sink);
        }

        @Override
        public boolean fetch() {
            int[] available = queues.stream().mapToInt(RowQueue::available).toArray();
            int count = Arrays.stream(available)
                    .filter(rowsLeft -> rowsLeft > 0)
                    .min()
                    .orElse(0);
            rows.reset(count);
            for (int input = 0; count > 0 && input < available.length; input++) {
                if (available[input] == 0 && !spec.allowIncomplete()) {
                    throw shortInput(
                            input,
                            IntStream.range(0, available.length)
                                    .filter(other -> available[other] > 0)
                                    .findFirst()
                                    .orElseThrow());
                } else if (available[input] > 0) {
                    RowQueue.Run run = queues.get(input).take(count);
                    rows.set(input, run.batch(), run.firstRow());
                    releases.add(run.release());
                }
            }
            return count > 0;
        }

        @Override
        public void process(Pipeline.Turn turn) {
            port.encode(rows, turn);
            releases.forEach(Runnable::run);
            releases.clear();
            port.write(turn);
        }

        @Override
        public void prepareNext() {
            queues.forEach(RowQueue::readAhead);
        }
    }
}
