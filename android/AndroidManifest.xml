<?xml version="1.0" encoding="utf-8"?>
<!-- The app as Android sees it: one native activity, one permission. build-apk adds the version and the API levels. -->
<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="app.parlor.games">

    <!-- For playing between devices. Android grants it without asking. -->
    <uses-permission android:name="android.permission.INTERNET" />

    <!--
        hasCode: the Java helpers of Slint and of the file picker load from inside the library.
        extractNativeLibs: the libraries are compressed, so Android unpacks them when it installs.
        enableOnBackInvokedCallback stays unset. Slint listens for that callback only from Android 14,
        so with it Back would close the app from any screen on Android 13.
    -->
    <application
        android:allowBackup="false"
        android:appCategory="game"
        android:extractNativeLibs="true"
        android:hasCode="false"
        android:icon="@mipmap/launcher"
        android:label="Parlor"
        android:theme="@style/Parlor">

        <!--
            configChanges: the activity lives on through these. A change of language is left out, so
            that it restarts in the new one.
            launchMode: Slint serves one activity at a time.
        -->
        <activity
            android:name="android.app.NativeActivity"
            android:configChanges="colorMode|density|fontScale|keyboard|keyboardHidden|mcc|mnc|navigation|orientation|screenLayout|screenSize|smallestScreenSize|touchscreen|uiMode"
            android:exported="true"
            android:launchMode="singleTask"
            android:windowSoftInputMode="adjustResize">

            <meta-data android:name="android.app.lib_name" android:value="parlor" />

            <intent-filter>
                <action android:name="android.intent.action.MAIN" />
                <category android:name="android.intent.category.LAUNCHER" />
            </intent-filter>
        </activity>
    </application>
</manifest>
