"""OpenCV's LINE-MOD on one thread, at steps of 5° and ten scales: linemod.py FOLDER, which holds mask-*.png and scene-*.png.

Prints the median CPU milliseconds a scene. Each mask shows its shape 200 pixels across.
"""
import glob
import statistics
import sys
import time

import cv2
import numpy as np

cv2.setNumThreads(1)
detector = cv2.linemod.getDefaultLINE()
for name in glob.glob(sys.argv[1] + "/mask-*.png"):
    mask = cv2.imread(name)
    middle = (mask.shape[1] / 2, mask.shape[0] / 2)
    for scale in np.geomspace(0.55, 1, 10):
        for angle in range(0, 360, 5):
            posed = cv2.warpAffine(mask, cv2.getRotationMatrix2D(middle, angle, scale), mask.shape[1::-1])
            detector.addTemplate([posed], name, cv2.dilate(posed[:, :, 0], np.ones((3, 3))))
times = []
for name in glob.glob(sys.argv[1] + "/scene-*.png"):
    scene = cv2.imread(name)
    start = time.process_time()
    detector.match([scene], 90)
    times.append(1000 * (time.process_time() - start))
print(statistics.median(times), detector.numTemplates())
