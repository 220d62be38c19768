// The microphone: its level, and one take at a time.

const QUIETEST = -60; // decibels, at the left of the meter

export async function openMicrophone() {
  // These filters suit a call. In a recording they pump, and swallow the starts of words.
  const audio = { echoCancellation: false, noiseSuppression: false, autoGainControl: false, channelCount: 1 };
  const stream = await navigator.mediaDevices.getUserMedia({ audio });
  const context = new AudioContext();
  const analyser = new AnalyserNode(context);
  context.createMediaStreamSource(stream).connect(analyser);
  const samples = new Float32Array(analyser.fftSize);
  return {
    name: stream.getAudioTracks()[0].label,

    // The peak just now, from 0 to 1.
    level() {
      analyser.getFloatTimeDomainData(samples);
      const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
      return Math.max(0, 1 - (20 * Math.log10(peak)) / QUIETEST);
    },

    // `sound` comes after `stop`, or when the microphone is pulled out.
    record() {
      const recorder = new MediaRecorder(stream, { audioBitsPerSecond: 256_000 });
      const sound = new Promise((resolve) => (recorder.ondataavailable = ({ data }) => resolve(data)));
      recorder.start();
      return { sound, stop: () => recorder.stop() };
    },

    close() {
      stream.getTracks().forEach((track) => track.stop());
      context.close();
    },
  };
}
