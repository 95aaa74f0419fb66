<?xml version="1.0" encoding="utf-8"?>
<!-- The top alone, in one colour, for launchers that tint their icons. Its letter is a hole. -->
<vector xmlns:android="http://schemas.android.com/apk/res/android"
    android:width="108dp" android:height="108dp" android:viewportWidth="108" android:viewportHeight="108">
    <group android:translateX="41" android:translateY="39" android:scaleX="0.28" android:scaleY="0.28"
        android:rotation="9">
        <path android:fillColor="#ffffff" android:fillType="evenOdd"
            android:pathData="M42,-42 q8,-8 16,0 v36 h38 q8,0 8,8 v98 L50,152 L-4,100 v-98 q0,-8 8,-8 h38 z
                M39,8 C40,13 43,14 48,14 H54 C65,14 69,20 69,31 V53 C69,66 73,77 79,87 L66,92 C62,84 60,76 58,68 C54,79 48,90 38,90 H20 L24,72 H38 C48,72 54,65 57,55 V39 C57,34 55,32 50,32 H44 C36,32 33,28 33,21 C33,16 34,12 36,8 Z" />
    </group>
</vector>
