package dev.tenon.brokers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.Input;
import dev.tenon.Output;
import dev.tenon.StreamJoin;
import dev.tenon.Tenon;
import dev.tenon.result.StreamSummary;
import dev.tenon.spec.JoinMode;
import dev.tenon.spec.StreamSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
class KafkaTest {
    private static final String LOGIN = "org.apache.kafka.common.security.plain.PlainLoginModule required";

    @TempDir
    static Path home;

    private static LocalKafka kafka;
    private static KafkaProducer<String, String> producer;
    private static int securePort;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() throws IOException {
        Running.makeCertificate(home);
        securePort = LocalBroker.freePort();
        kafka = LocalKafka.start(
                home,
                securePort,
                "ssl.keystore.location=" + home.resolve("keys.p12")
                        + "\nssl.keystore.password=changeit\nsasl.enabled.mechanisms=PLAIN\n"
                        + "listener.name.secure.plain.sasl.jaas.config=" + LOGIN + " user_reader=\"right-secret\";");
        producer = kafka.producer();
    }

    @AfterAll
    static void stop() {
        producer.close();
        kafka.close();
    }

    private static void send(String topic, int partition, long second, String key, String value) throws Exception {
        producer.send(new ProducerRecord<>(
                        topic, partition, second * 1_000, key, value == null ? null : Running.json(value)))
                .get();
    }

    private static StreamSpec.Builder window() {
        return StreamSpec.builder().on("k").window(Duration.ofSeconds(5)).mode(JoinMode.FULL);
    }

    @Test
    void aPartitionThatIsReadAheadMakesNothingLate() throws Exception {
        StreamJoin join = Tenon.stream(
                Input.of(kafka.createTopic("ahead-left", 3)),
                Input.of(kafka.createTopic("ahead-right", 1)),
                window().build());
        List<Future<?>> sent = new ArrayList<>();
        for (int event = 0; event < 60_000; event++) {
            sent.add(producer.send(new ProducerRecord<>(
                    "ahead-left",
                    event % 100 == 0 ? 2 : event / 30_000,
                    event * 1_000L,
                    null,
                    "{\"k\":" + event + "}")));
            sent.add(producer.send(
                    new ProducerRecord<>("ahead-right", 0, event * 1_000L, null, "{\"k\":" + event + "}")));
        }
        producer.flush();
        assertThat(sent).allMatch(Future::isDone);
        List<String> keys = new ArrayList<>();
        try (Running running = new Running(join, kafka.createTopic("ahead-out", 2));
                KafkaConsumer<String, String> results = kafka.consumer("ahead-out")) {
            running.await(() -> {
                results.poll(Duration.ofMillis(100)).forEach(record -> keys.add(record.key()));
                return keys.size() >= 60_000;
            });
            StreamSummary summary = running.stop();
            assertThat(List.of(summary.matchedPairs(), summary.errors(), (long)
                            Set.copyOf(keys).size()))
                    .containsExactly(60_000L, 0L, 60_000L);
        }
    }

    @Test
    void contextIsCaughtUpFirstAndFollowsItsKeys() throws Exception {
        StreamSpec spec = StreamSpec.builder()
                .on("k")
                .context(StreamSpec.Context.RIGHT)
                .mode(JoinMode.FULL)
                .build();
        StreamJoin join =
                Tenon.stream(Input.of(kafka.createTopic("events", 1)), Input.of(kafka.createTopic("context", 2)), spec);
        send("events", 0, 0, null, "{'k':1}");
        send("context", 1, 9, "one", "{'k':1,'v':'old'}");
        send("context", 1, 9, "one", "{'k':1,'v':'new'}");
        send("context", 0, 9, "two", "{'k':2,'v':'gone'}");
        Path out = folder.resolve("o.csv");
        try (Running running = new Running(join, out.toString())) {
            running.await(() -> Running.lines(out).size() == 3);
            send("context", 0, 9, "two", null);
            running.await(() -> Running.lines(out).size() == 4);
        }
        assertThat(Running.lines(out)).containsExactly("L_k,R_k,R_v", ",1,old", "1,1,new", ",2,gone");
    }

    @Test
    void aGroupsOffsetsStayBeforeABufferedEvent() throws Exception {
        String config = "?config=" + Files.writeString(folder.resolve("group.properties"), "group.id=readers");
        StreamSpec spec = window().grace(Duration.ZERO).idle(Duration.ofDays(1)).build();
        StreamJoin join = Tenon.stream(
                Input.of(kafka.createTopic("held-left", 1) + config),
                Input.of(kafka.createTopic("held-right", 1) + config),
                spec);
        send("held-left", 0, 1, null, "{'k':1}");
        send("held-left", 0, 100, null, "{'k':2}");
        send("held-right", 0, 100, null, "{'k':3}");
        Path out = folder.resolve("o.jsonl");
        try (Running running = new Running(join, out.toString())) {
            running.await(() -> Running.lines(out).size() == 1);
        }
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", kafka.address()))) {
            assertThat(admin.listConsumerGroupOffsets("readers")
                            .partitionsToOffsetAndMetadata()
                            .get()
                            .get(new TopicPartition("held-left", 0))
                            .offset())
                    .isOne();
        }
    }

    @Test
    void tlsAndCredentialsWorkAndNoSecretIsShown() throws Exception {
        kafka.createTopic("secure", 1);
        send("secure", 0, 1, null, "{'k':1}");
        Path out = folder.resolve("o.jsonl");
        try (Running running = new Running(secureJoin("password=\"right-secret\";"), out.toString())) {
            running.await(() -> Running.lines(out).size() == 1);
        }
        for (String wrong : List.of("password=\"wrong-secret\";", "password=wrong secret;")) {
            assertThatThrownBy(() -> secureJoin(wrong).writeTo(Output.of(out)))
                    .hasMessageStartingWith("Cannot read kafka://")
                    .hasMessageNotContaining("secret")
                    .hasNoCause();
        }
        assertThatThrownBy(() -> Tenon.stream(
                                Input.of("kafka://me:secret@127.0.0.1:1/t"), Input.of("x.csv"), window().build())
                        .writeTo(Output.of(out)))
                .hasMessageContaining("?config=")
                .hasMessageNotContaining("secret");
    }

    private StreamJoin secureJoin(String password) throws IOException {
        Path config = Files.writeString(
                folder.resolve("client.properties"),
                "security.protocol=SASL_SSL\nsasl.mechanism=PLAIN\nssl.truststore.type=PEM\nssl.truststore.location="
                        + home.resolve("trusted.pem") + "\nsasl.jaas.config=" + LOGIN + " username=\"reader\" "
                        + password);
        Input topic = Input.of("kafka://127.0.0.1:" + securePort + "/secure?config=" + config);
        return Tenon.stream(topic, topic, window().build());
    }
}
