package dev.tenon.spark;

import org.apache.spark.sql.SparkSession;

final class Sessions {
    private Sessions() {}

    static SparkSession local() {
        org.apache.spark.util.Utils.setLogLevelIfNeeded("OFF");
        SparkSession spark = SparkSession.builder()
                .master("local[3]")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.log.level", "OFF")
                .config("spark.ui.enabled", false)
                .config("spark.sql.shuffle.partitions", 3)
                .config("spark.sql.warehouse.dir", "target/warehouse")
                .getOrCreate();
        SparkSession.setActiveSession(spark);
        return spark;
    }
}
