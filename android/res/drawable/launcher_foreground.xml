<?xml version="1.0" encoding="utf-8"?>
<!-- The card, the tile and the top of assets/art/logo.svg, inside the 66 dp circle that no launcher cuts. -->
<vector xmlns:android="http://schemas.android.com/apk/res/android" xmlns:aapt="http://schemas.android.com/aapt"
    android:width="108dp" android:height="108dp" android:viewportWidth="108" android:viewportHeight="108">
    <group android:translateX="20.2" android:translateY="20.2" android:scaleX="0.268" android:scaleY="0.268">
        <group android:name="card" android:translateX="80" android:translateY="114" android:rotation="-16">
            <path android:fillColor="#fbf3df"
                android:pathData="M-32,-60 h64 q10,0 10,10 v100 q0,10 -10,10 h-64 q-10,0 -10,-10 v-100 q0,-10 10,-10 z" />
            <group android:translateX="-35" android:translateY="-51" android:scaleX="0.44" android:scaleY="0.44">
                <path android:fillColor="#c9262c"
                    android:pathData="M50,96 C39,75 4,57 4,31 C4,3 42,-3 50,27 C58,-3 96,3 96,31 C96,57 61,75 50,96 z" />
            </group>
        </group>
        <group android:name="tile" android:translateX="178" android:translateY="112" android:rotation="14">
            <path android:strokeColor="#7e9cff" android:strokeWidth="2.5"
                android:pathData="M-33,-50 h66 q11,0 11,11 v78 q0,11 -11,11 h-66 q-11,0 -11,-11 v-78 q0,-11 11,-11 z">
                <aapt:attr name="android:fillColor">
                    <gradient android:type="linear" android:startX="-44" android:startY="-50" android:endX="44"
                        android:endY="50" android:startColor="#3560ee" android:endColor="#16299c" />
                </aapt:attr>
            </path>
            <path android:strokeColor="#ffc845" android:strokeWidth="8" android:strokeLineCap="round"
                android:pathData="M1,-23 c0,-17 27,-17 27,-1 c0,11 -13,10 -13,21 M15,10 v0.5" />
        </group>
        <group android:name="top" android:translateX="128" android:translateY="148" android:rotation="9">
            <path android:fillColor="#1a120d" android:strokeColor="#1a120d" android:strokeWidth="9"
                android:strokeLineJoin="round"
                android:pathData="M-8,-92 q8,-7 16,0 v34 l30,2 l14,14 v72 L0,82 L-52,30 v-74 l16,-12 l28,-2 z" />
            <path android:fillColor="#ffe9a8" android:pathData="M-52,-44 l16,-14 h74 l14,12 l-24,6 z" />
            <path android:fillColor="#f0bb42" android:pathData="M-8,-92 q8,-7 16,0 v41 q-8,5 -16,0 z" />
            <path android:fillColor="#b97a1c" android:pathData="M28,-41 l24,-5 v74 l-24,8 z" />
            <path android:pathData="M-52,-45 l80,4 v77 l-80,-5 z">
                <aapt:attr name="android:fillColor">
                    <gradient android:type="linear" android:startX="-52" android:startY="-45" android:endX="28"
                        android:endY="36" android:startColor="#ffe694" android:endColor="#dc9f2c" />
                </aapt:attr>
            </path>
            <path android:fillColor="#d3922a" android:pathData="M-52,31 l80,5 L0,82 z" />
            <path android:fillColor="#8d5612" android:pathData="M28,36 l24,-8 L0,82 z" />
            <group android:translateX="-47" android:translateY="-41" android:scaleX="0.72" android:scaleY="0.72">
                <path android:fillColor="#1c2a5e"
                    android:pathData="M39,8 C40,13 43,14 48,14 H54 C65,14 69,20 69,31 V53 C69,66 73,77 79,87 L66,92 C62,84 60,76 58,68 C54,79 48,90 38,90 H20 L24,72 H38 C48,72 54,65 57,55 V39 C57,34 55,32 50,32 H44 C36,32 33,28 33,21 C33,16 34,12 36,8 Z" />
            </group>
        </group>
    </group>
</vector>
