using System.Text;

namespace Tactus.Tests;

/// <summary>Ports checksum_of_random_poses(). Layers are only in the raw layer, so this mixes the two.</summary>
internal static unsafe class RandomPoses
{
    private const int MaxWeight = 1024;
    private static readonly int[] s_modes = [TACTUS_LAYER_MIX, TACTUS_LAYER_MIX, TACTUS_LAYER_OVER, TACTUS_LAYER_ADD];

    public static ulong Run(Pack pack, int rounds)
    {
        using var library = new Library("", pack);
        using var pose = new Pose(library);
        using var rawLibrary = library.Borrow();
        using var rawPose = pose.Borrow();
        tactus_joint_mask* mask;
        Check(tactus_joint_mask_create(rawLibrary, 0, &mask));

        var random = new Sequence(1);
        var sum = new Checksum();
        tactus_layer* layers = stackalloc tactus_layer[6];
        for (int round = 0; round < rounds; round++)
        {
            int joint = random.Below(library.JointCount);
            Check(tactus_joint_mask_set(mask, (UIntPtr)joint, AnyWeight(random).Raw, is_branch: 1));
            int count = random.Below(7);
            for (int index = 0; index < count; index++)
            {
                layers[index] = AnyLayer(random, pack, mask, rawPose);
            }
            Check(tactus_pose_blend(rawPose, layers, (UIntPtr)count));

            (Vec3 translation, Quat rotation, Vec3 scale) = pose.GetLocal(joint);
            sum.AddHash(pose.Checksum());
            sum.Add(rotation.X, rotation.Y, rotation.Z);
            sum.Add(translation, scale, pose.GetPosition(joint), pose.GetBasis(joint).X);
        }
        tactus_joint_mask_free(mask);
        return sum.Value;
    }

    private static Fixed AnyWeight(Sequence random)
    {
        Fixed[] choices = [0, 1, Fixed.Ratio(1, 2), Fixed.FromRaw(random.Below(65536))];
        return choices[Math.Min(random.Below(8), 3)];
    }

    private static tactus_layer AnyLayer(Sequence random, Pack pack, tactus_joint_mask* mask, tactus_pose* reference)
    {
        (string name, Fixed length) = random.Choose(pack.GetClips());
        Fixed position = Fixed.FromRaw((long)(random.Bits() % (ulong)(length + 2).Raw)) - 1;
        int mode = random.Choose(s_modes);
        Fixed weight = AnyWeight(random);
        if (random.OneIn(4))
        {
            weight *= mode == TACTUS_LAYER_ADD ? -1 : MaxWeight;
        }
        return new tactus_layer
        {
            struct_size = (UIntPtr)sizeof(tactus_layer),
            clip = FindClip(pack, name),
            position = position.Raw,
            mode = mode,
            weight = weight.Raw,
            mask = random.OneIn(3) ? mask : null,
            reference = random.OneIn(2) ? reference : null,
        };
    }

    private static tactus_clip* FindClip(Pack pack, string name)
    {
        using var rawPack = pack.Borrow();
        tactus_clip* clip;
        fixed (byte* text = Encoding.UTF8.GetBytes(name + '\0'))
        {
            Check(tactus_pack_find_clip(rawPack, text, &clip));
        }
        return clip;
    }
}
