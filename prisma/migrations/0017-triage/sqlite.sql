-- CreateTable
CREATE TABLE "TriageItem" (
    "issueId" TEXT NOT NULL PRIMARY KEY,
    "projectId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "chance" INTEGER NOT NULL,
    "isDuplicate" BOOLEAN NOT NULL,
    "error" TEXT,
    "dismissedAt" DATETIME,
    "createdAt" DATETIME NOT NULL,
    CONSTRAINT "TriageItem_issueId_fkey" FOREIGN KEY ("issueId") REFERENCES "Issue" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "TriageItem_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "TriageRule" (
    "projectId" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "labels" JSONB NOT NULL,
    "types" JSONB NOT NULL,
    "leastChance" INTEGER NOT NULL,
    "allowsPublic" BOOLEAN NOT NULL,
    "since" DATETIME NOT NULL,
    "actorName" TEXT NOT NULL,

    PRIMARY KEY ("projectId", "action"),
    CONSTRAINT "TriageRule_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE INDEX "TriageItem_projectId_dismissedAt_chance_idx" ON "TriageItem"("projectId", "dismissedAt", "chance");
