module com.example.todo {
    requires air.spi;
}
