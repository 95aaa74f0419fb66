<?xml version="1.0" encoding="utf-8"?>
<!-- The window before and around what Slint draws: dark, edge to edge, without a title bar. -->
<resources>
    <style name="Parlor" parent="@android:style/Theme.Material.NoActionBar">
        <item name="android:windowBackground">@color/house</item>
        <item name="android:statusBarColor">@android:color/transparent</item>
        <item name="android:navigationBarColor">@android:color/transparent</item>
        <item name="android:windowLayoutInDisplayCutoutMode">shortEdges</item>
    </style>

    <!-- Theme.house.deep in ui/theme.slint. -->
    <color name="house">#120e0c</color>
</resources>
