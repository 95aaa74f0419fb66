//! Writes to a document that the user has chosen in the system's picker.

use jni::errors::Result;
use jni::objects::JObject;
use jni::{JNIEnv, JavaVM};

/// Replaces all that the document at `uri` holds. The picker's own writing opens it in the mode "w",
/// which since Android 10 leaves the tail of a longer file in place; "wt" truncates.
#[allow(unsafe_code, reason = "JNI takes raw pointers")]
pub(super) fn replace(uri: &str, bytes: &[u8]) -> Result<()> {
    let context = ndk_context::android_context();
    // SAFETY: `share_with_picker` has put the VM and a global reference to the activity there, and
    // keeps both valid.
    let (vm, activity) = unsafe {
        (JavaVM::from_raw(context.vm().cast())?, JObject::from_raw(context.context().cast()))
    };
    let mut java = vm.attach_current_thread()?;
    let written = write(&mut java, &activity, uri, bytes);
    // An exception that is still pending when the thread leaves the VM ends the process.
    java.exception_clear()?;
    written
}

fn write(java: &mut JNIEnv, activity: &JObject, uri: &str, bytes: &[u8]) -> Result<()> {
    let (uri, mode) = (java.new_string(uri)?, java.new_string("wt")?);
    let parse = "(Ljava/lang/String;)Landroid/net/Uri;";
    let uri = java.call_static_method("android/net/Uri", "parse", parse, &[(&uri).into()])?.l()?;
    let get = "()Landroid/content/ContentResolver;";
    let resolver = java.call_method(activity, "getContentResolver", get, &[])?.l()?;
    let open = "(Landroid/net/Uri;Ljava/lang/String;)Ljava/io/OutputStream;";
    let arguments = [(&uri).into(), (&mode).into()];
    let stream = java.call_method(resolver, "openOutputStream", open, &arguments)?.l()?;
    let bytes = java.byte_array_from_slice(bytes)?;
    java.call_method(&stream, "write", "([B)V", &[(&bytes).into()])?;
    java.call_method(&stream, "close", "()V", &[])?.v()
}
