package dev.tenon.bench;

import dev.tenon.EventJoin;
import dev.tenon.Tenon;
import dev.tenon.brokers.LocalBroker;
import dev.tenon.brokers.LocalKafka;
import dev.tenon.spec.JoinMode;
import dev.tenon.spec.StreamSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** The benchmarks of {@code tenon stream}: through Kafka beside Kafka Streams, and through the library. */
final class Streams {
    private static final int BACKLOG = 1_000_000;
    private static final int LIVE_EVENTS = 10_000;
    private static final int LIVE_PER_SECOND = 1_000;
    private static final int LIBRARY_EVENTS = 100_000_000;

    private final Commands commands;
    private final LocalKafka kafka;
    private int topics;

    private Streams(Commands commands, LocalKafka kafka) {
        this.commands = commands;
        this.kafka = kafka;
    }

    /** An event a millisecond on each side. One in ten has no match. */
    static String key(boolean isLeft, long number) {
        return (!isLeft && number % 10 == 0 ? "x" : "p") + number;
    }

    static String event(boolean isLeft, long number) {
        return "{\"id\":\"" + key(isLeft, number) + "\",\"" + (isLeft ? "bar" : "flow") + "\":" + number % 977
                + ".5,\"site\":\"north\"}";
    }

    static void kafka(Commands commands, boolean exactlyOnce) throws IOException {
        Path folder = Files.createTempDirectory(commands.outputs().getParent(), "kafka");
        try (LocalKafka kafka = LocalKafka.start(folder, 0, "")) {
            new Streams(commands, kafka).compare(folder, exactlyOnce);
        } finally {
            try (Stream<Path> files = Files.walk(folder)) {
                files.sorted(Comparator.reverseOrder())
                        .forEach(file -> file.toFile().delete());
            }
        }
    }

    private void compare(Path folder, boolean exactlyOnce) throws IOException {
        Races.printHeader("Guarantee and engine", "Events a second", "Latency p50", "Latency p99");
        for (String engine : List.of("Tenon", "Kafka Streams, RocksDB", "Kafka Streams, in memory")) {
            List<double[]> runs = new ArrayList<>();
            for (int round = 0; round < Races.ROUNDS; round++) {
                runs.add(measure(engine, exactlyOnce, folder, round == 0));
            }
            Races.printRow(
                    (exactlyOnce ? "exactly once: " : "at least once: ") + engine,
                    "%,.0f | %.0f ms | %.0f ms",
                    runs.stream().mapToDouble(run -> run[0]).sorted().toArray()[runs.size() / 2],
                    runs.get(0)[1],
                    runs.get(0)[2]);
        }
    }

    /** The time for a backlog runs from the first result to the last pair, so that neither engine's start counts. */
    private double[] measure(String engine, boolean exactlyOnce, Path folder, boolean withLatency) throws IOException {
        String name = "run" + topics++;
        List<String> locations = Stream.of("-left", "-right", "-out")
                .map(end -> kafka.createTopic(name + end, 1))
                .toList();
        long start = System.currentTimeMillis() - BACKLOG;
        try (KafkaProducer<String, String> producer = kafka.producer();
                KafkaConsumer<String, String> results = kafka.consumer(name + "-out")) {
            for (int number = 0; number < BACKLOG; number++) {
                send(producer, name, number, start + number);
            }
            producer.flush();
            List<String> words = new ArrayList<>(List.of(
                    "stream",
                    locations.get(0),
                    locations.get(1),
                    "--on",
                    "id",
                    "--window",
                    "1s",
                    "--grace",
                    "1s",
                    "--mode",
                    "full",
                    "--quiet",
                    "-o",
                    locations.get(2)));
            words.addAll(exactlyOnce ? List.of("--state", folder.resolve(name).toString()) : List.of());
            Process process = new ProcessBuilder(
                            engine.equals("Tenon")
                                    ? commands.tenon(words)
                                    : Commands.java(
                                            KafkaStreamsRun.class,
                                            kafka.address(),
                                            name,
                                            String.valueOf(engine.endsWith("memory")),
                                            String.valueOf(exactlyOnce),
                                            folder.resolve(name).toString()))
                    .inheritIO()
                    .start();
            try {
                double perSecond = drain(results);
                double[] latencies = withLatency ? latencies(producer, results, name) : new double[1];
                return new double[] {perSecond, latencies[latencies.length / 2], latencies[latencies.length * 99 / 100]
                };
            } finally {
                process.destroyForcibly().onExit().join();
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A lost event would leave the results short.
    private static void send(KafkaProducer<String, String> producer, String name, long number, long millis) {
        producer.send(new ProducerRecord<>(name + "-left", 0, millis, key(true, number), event(true, number)));
        producer.send(new ProducerRecord<>(name + "-right", 0, millis, key(false, number), event(false, number)));
    }

    private static double drain(KafkaConsumer<String, String> results) {
        long firstAt = 0;
        long pairsAtFirst = 0;
        long pairs = 0;
        long unmatched = 0;
        while (pairs < BACKLOG * 9L / 10) {
            for (ConsumerRecord<String, String> result : results.poll(Duration.ofSeconds(1))) {
                boolean isPair = !result.value().contains("null");
                pairs += isPair ? 1 : 0;
                unmatched += isPair ? 0 : 1;
            }
            pairsAtFirst = firstAt == 0 ? pairs : pairsAtFirst;
            firstAt = firstAt == 0 && pairs > 0 ? System.nanoTime() : firstAt;
        }
        if (unmatched > BACKLOG / 5) {
            throw new IllegalStateException(unmatched + " events were unmatched");
        }
        return (pairs - pairsAtFirst) * 20.0 / 9 / ((System.nanoTime() - firstAt) / 1e9);
    }

    /** From sending a pair's events to reading its result, in milliseconds and in order of length. */
    private static double[] latencies(
            KafkaProducer<String, String> producer, KafkaConsumer<String, String> results, String name) {
        AtomicLongArray sentAt = new AtomicLongArray(LIVE_EVENTS);
        CompletableFuture<Void> sender = CompletableFuture.runAsync(() -> {
            long start = System.nanoTime();
            for (int number = 0; number < LIVE_EVENTS; number++) {
                LockSupport.parkNanos(start + number * 1_000_000_000L / LIVE_PER_SECOND - System.nanoTime());
                sentAt.set(number, System.nanoTime());
                send(producer, name, BACKLOG + number, System.currentTimeMillis());
            }
        });
        double[] latencies = new double[LIVE_EVENTS * 9 / 10];
        for (int count = 0; count < latencies.length; ) {
            for (ConsumerRecord<String, String> result : results.poll(Duration.ofSeconds(1))) {
                if (!result.value().contains("null")) {
                    latencies[count++] = (System.nanoTime()
                                    - sentAt.get(Integer.parseInt(result.key().substring(1)) - BACKLOG))
                            / 1e6;
                }
            }
        }
        sender.join();
        Arrays.sort(latencies);
        return latencies;
    }

    static void library() throws IOException {
        System.out.printf(
                "%n%s%n",
                Measurement.run(
                        LocalBroker.java(List.of("-Xmx128m", "-XX:+UseSerialGC"), Streams.class.getName(), List.of())));
    }

    /** Pushes events through the library on one thread. Making their text is part of the time. */
    public static void main(String[] arguments) {
        LongAdder characters = new LongAdder();
        EventJoin join = Tenon.stream(
                StreamSpec.builder()
                        .on("id")
                        .window(Duration.ofSeconds(1))
                        .mode(JoinMode.FULL)
                        .build(),
                json -> characters.add(json.length()),
                event -> {
                    throw new IllegalStateException(event.toString());
                });
        StringJoiner heap = new StringJoiner(", ");
        long start = System.nanoTime();
        for (int number = 1; number <= LIBRARY_EVENTS / 2; number++) {
            join.left(event(true, number), Instant.ofEpochMilli(number));
            join.right(event(false, number), Instant.ofEpochMilli(number));
            if (number % (LIBRARY_EVENTS / 8) == 0) {
                System.gc();
                heap.add(String.format(
                        Locale.ROOT,
                        "%.1f",
                        (Runtime.getRuntime().totalMemory()
                                        - Runtime.getRuntime().freeMemory())
                                / 1048576.0));
            }
        }
        System.out.printf(
                Locale.ROOT,
                "%,d events through the library, giving %,d results: %,.0f events a second. Live heap after each quarter: %s MiB.%n",
                LIBRARY_EVENTS,
                join.finish().outputRows(),
                LIBRARY_EVENTS / ((System.nanoTime() - start) / 1e9),
                heap);
    }
}
