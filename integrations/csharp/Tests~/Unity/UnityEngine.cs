// The signatures that the sample uses. Nothing here runs.

namespace UnityEngine
{
    public class Object { public string name; }
    public class Component : Object { public Transform transform; public T GetComponent<T>() => default; }
    public class MonoBehaviour : Component { }
    public class TextAsset : Object { public byte[] bytes; }
    public class Transform : Component { public Vector3 position, eulerAngles, forward; public void Rotate(float x, float y, float z) { } }
    public class RequireComponent : System.Attribute { public RequireComponent(System.Type type) { } }
    public struct LayerMask { public static implicit operator int(LayerMask mask) => 0; }
    public static class Time { public static float deltaTime; }
    public static class Debug { public static void LogWarning(object message, Object context = null) { } }
    public static class Physics { public static bool Linecast(Vector3 start, Vector3 end, int layerMask) => false; }

    public static class Mathf
    {
        public static float Abs(float f) => 0;
        public static float DeltaAngle(float current, float target) => 0;
        public static float MoveTowardsAngle(float current, float target, float maxDelta) => 0;
    }

    public struct Vector3
    {
        public float x, y, z;
        public static Vector3 up => default;
        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
        public static Vector3 operator +(Vector3 a, Vector3 b) => a;
        public static Vector3 operator *(Vector3 a, float d) => a;
    }
}

namespace UnityEngine.AI
{
    public enum NavMeshPathStatus { PathComplete, PathPartial, PathInvalid }
    public struct NavMeshHit { public Vector3 position; }

    public static class NavMesh
    {
        public const int AllAreas = -1;
        public static bool SamplePosition(Vector3 sourcePosition, out NavMeshHit hit, float maxDistance, int areaMask) => throw null;
    }

    public class NavMeshAgent : Component
    {
        public float height, speed, stoppingDistance, remainingDistance;
        public bool pathPending;
        public NavMeshPathStatus pathStatus;
        public bool SetDestination(Vector3 target) => false;
        public bool Warp(Vector3 newPosition) => false;
        public bool Raycast(Vector3 targetPosition, out NavMeshHit hit) => throw null;
        public void Move(Vector3 offset) { }
        public void ResetPath() { }
    }
}
