<?xml version="1.0" encoding="utf-8"?>
<!-- The lamplit room behind the icon. -->
<vector xmlns:android="http://schemas.android.com/apk/res/android" xmlns:aapt="http://schemas.android.com/aapt"
    android:width="108dp" android:height="108dp" android:viewportWidth="108" android:viewportHeight="108">
    <path android:pathData="M0,0 h108 v108 h-108 z">
        <aapt:attr name="android:fillColor">
            <gradient android:type="radial" android:centerX="54" android:centerY="54" android:gradientRadius="52"
                android:startColor="#4a3322" android:endColor="#19120e" />
        </aapt:attr>
    </path>
</vector>
