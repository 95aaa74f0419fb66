<?xml version="1.0" encoding="utf-8"?>
<!-- The launcher icon, in layers that each launcher cuts to its own shape. -->
<adaptive-icon xmlns:android="http://schemas.android.com/apk/res/android">
    <background android:drawable="@drawable/launcher_background" />
    <foreground android:drawable="@drawable/launcher_foreground" />
    <monochrome android:drawable="@drawable/launcher_monochrome" />
</adaptive-icon>
