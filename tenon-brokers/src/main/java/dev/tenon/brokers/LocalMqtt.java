package dev.tenon.brokers;

import io.moquette.broker.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** MQTT brokers. */
public final class LocalMqtt {
    private LocalMqtt() {}

    /** Moquette, which comes from Maven. It forgets its sessions when it stops. */
    public static LocalBroker moquette(Path folder) throws IOException {
        int port = LocalBroker.freePort();
        return started(
                LocalBroker.java(
                        List.of("-XX:+UseSerialGC"),
                        LocalMqtt.class.getName(),
                        List.of(String.valueOf(port), folder.toString())),
                folder,
                port);
    }

    /** Mosquitto, from the path. The settings are those of its one listener. */
    public static LocalBroker mosquitto(String program, Path folder, String settings) throws IOException {
        int port = LocalBroker.freePort();
        Path file = Files.writeString(
                folder.resolve("mosquitto.conf"),
                String.join(
                        "\n",
                        "user " + System.getProperty("user.name"),
                        "persistence true",
                        "persistence_location " + folder + "/",
                        "max_queued_messages 0",
                        "listener " + port + " " + LocalBroker.HOST,
                        settings,
                        ""));
        return started(List.of(program, "-c", file.toString()), folder, port);
    }

    private static LocalBroker started(List<String> command, Path folder, int port) throws IOException {
        LocalBroker broker = new LocalBroker(command, folder.resolve("broker.log"), port);
        broker.start();
        return broker;
    }

    /** Runs Moquette on a port, with a folder of its own. */
    public static void main(String[] arguments) throws IOException {
        Properties settings = new Properties();
        settings.putAll(Map.of(
                "host",
                LocalBroker.HOST,
                "port",
                arguments[0],
                "data_path",
                arguments[1],
                "persistence_enabled",
                "false",
                "telemetry_enabled",
                "false"));
        new Server().startServer(settings);
    }
}
